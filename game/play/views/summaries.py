"""A game in one row of a list, as one of its players sees it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.play.state import seat_name
from game.play.views.variants import DESCRIPTIONS
from game.referee.match import Match
from game.sim.notation import letters


class Summary(NamedTuple):
    """Drawn by the template `play/game_list.html`."""

    match: Match
    title: str
    variant: str
    standing: str
    tone: str
    picture: str


def summarise(match: Match, player: int) -> Summary:
    seats = match.seats_of(player)
    first = 0 if match.variant.shares_colours or len(seats) != 1 else seats[0]
    picture = " ".join(
        f"{letters((a, b))}{(colour - first) % match.variant.colours}"
        for a, b, colour in match.position.moves[-24:]
    )
    variant = str(DESCRIPTIONS[match.variant.id].name)
    return Summary(match, _title(match, player), variant, *_standing(match, seats), picture)


def _title(match: Match, player: int) -> str:
    if match.mode == "streak":
        if match.loser == 0 and match.round:
            return _("The end of a streak of %(wins)d") % {"wins": match.round}
        return _("Streak game %(number)d") % {"number": match.round + 1}
    if match.mode == "practice":
        level = {"easy": _("easy"), "medium": _("medium"), "hard": _("hard")}[match.level]
        return _("Practice, %(level)s") % {"level": level}
    if match.mode == "local":
        return _("Pass-and-play")
    names = [
        seat_name(seat) for seat in match.seats if seat.player != player and seat.kind != "open"
    ]
    return _("With %(names)s") % {"names": ", ".join(names)} if names else _("Invitation")


def _standing(match: Match, seats: tuple[int, ...]) -> tuple[str, str]:
    if match.status == "waiting":
        return _("Waiting"), "plain"
    if match.status == "playing":
        return (_("Your turn"), "mine") if match.turn in seats else (_("Their turn"), "plain")
    if match.status == "aborted":
        return _("Called off"), "plain"
    if len(seats) != 1:
        return _("Finished"), "plain"
    return (_("Lost"), "bad") if match.loser in seats else (_("Won"), "good")
