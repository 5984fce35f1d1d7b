"""An event's standings and games in full, less whatever its host hides from the reader."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.common.wording import isolated, listed
from game.events.places import Place
from game.events.queries import Roster, games_in
from game.models import Game
from game.play.queries.games import as_matches, games_of, page_of_matches
from game.play.round_names import round_name
from game.play.seat_names import spoken_name
from game.play.views.summaries import summarise
from game.referee.match import Match


class Standing(NamedTuple):
    rank: int | None
    """None for someone who was removed."""
    name: str
    place: Place


def standings_for(roster: Roster, player: int | None) -> list[Standing]:
    if roster.hides_standings_from(player):
        return []
    numbers = roster.numbers

    def name_of(place: Place) -> str:
        is_own = player is not None and place.player == player
        if roster.hides_names_from(player) and not is_own:
            return _("Player %(n)s") % {"n": numbers[place.id]}
        return place.name or _("Anonymous")

    places = (*roster.members, *roster.former)
    return [Standing(roster.ranks.get(place.id), name_of(place), place) for place in places]


def is_published(roster: Roster) -> bool:
    """Whether it is a record that anyone with the code may read and download."""
    return roster.event.status == "ended" and not roster.format.is_private


def verdict_for(roster: Roster, player: int | None) -> str:
    """Who won, once it has ended."""
    winners = {place.id for place in roster.winners}
    names = [isolated(row.name) for row in standings_for(roster, player) if row.place.id in winners]
    if len(names) > 1:
        return _("Joint winners: %(names)s") % {"names": listed(names)}
    return _("%(name)s wins!") % {"name": names[0]} if names else ""


def last_win_in(roster: Roster, player: int | None) -> Match | None:
    """The winner's, whose board is the picture for a link to the event."""
    if not is_published(roster) or not roster.winners:
        return None
    winner = roster.winners[0].player or 0
    won = games_for(roster, player).filter(Q(player0=winner, loser=1) | Q(player1=winner, loser=0))
    counted = won.exclude(is_void=True).exclude(moves="").order_by("-finished_at")
    return next(iter(as_matches(counted[:1])), None)


def games_for(roster: Roster, player: int | None) -> QuerySet[Game]:
    """Others' games would give away what is hidden."""
    games = games_in(roster.event.code)
    if roster.hides_names_from(player) or roster.hides_standings_from(player):
        games &= games_of(player or 0)
    return games


def page_of_games(roster: Roster, player: int | None, page: int) -> tuple[list[Match], int]:
    """Newest first, with the number of pages."""
    return page_of_matches(games_for(roster, player).order_by("-created_at", "pk"), page)


class ListedGame(NamedTuple):
    match: Match
    title: str
    round: str
    outcome: str
    picture: str


def as_listed(match: Match) -> ListedGame:
    first, second = names = list(map(spoken_name, match.seats))
    title = _("%(first)s against %(second)s") % {"first": first, "second": second}
    if match.loser is not None:
        outcome = _("%(name)s won") % {"name": names[1 - match.loser]}
    elif match.status == "finished":
        outcome = pgettext("how a game ended", "Drawn")
    else:
        outcome = _("Called off") if match.is_over else _("Being played")
    return ListedGame(match, title, round_name(match.terms), outcome, summarise(match, 0).picture)
