"""A game in one row of a list, as one of its players sees it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.live.clock import service_clock
from game.models import Game
from game.models.columns import MATCH_VALUES, read_match
from game.play.state import seat_name
from game.play.views.variants import DESCRIPTIONS
from game.referee import clocks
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
    date: datetime | None = None
    """When it ended or, if it has not, when it was made."""
    time_left: str = ""

    @property
    def url(self) -> str:
        # Without `replay`, a player is sent on to the game of the series that is being played.
        return f"/g/{self.match.id}{'?replay' if self.match.is_over else ''}"

    @property
    def when(self) -> str:
        """By age within a week, when the reader's time zone could make a date look wrong."""
        if self.date is None:
            return ""
        age, is_over = timezone.now() - self.date, self.match.is_over
        if age < timedelta(minutes=1):
            return _("Just ended") if is_over else _("Just started")
        if age < timedelta(days=7):
            sentence = _("Ended %(time)s ago") if is_over else _("Started %(time)s ago")
            return sentence % {"time": timesince(self.date, depth=1)}
        sentence = _("Ended on %(date)s") if is_over else _("Started on %(date)s")
        return sentence % {"date": date_format(self.date, "j M Y")}


def summarise_all(games: QuerySet[Game], player: int) -> list[Summary]:
    """With dates and time left, in one query."""
    summaries = []
    for row in games.values(*dict.fromkeys((*MATCH_VALUES, "created_at", "finished_at"))):
        match, date = read_match(row), row["finished_at"] or row["created_at"]
        summaries.append(summarise(match, player)._replace(date=date, time_left=_time_left(match)))
    return summaries


def _time_left(match: Match) -> str:
    is_invitation = match.status == "waiting"
    due = (
        match.waiting_since + match.terms.invitation_ms if is_invitation else clocks.deadline(match)
    )
    if due is None:
        return ""
    minutes = (due - service_clock.reading()) // 60_000
    hours, days = minutes // 60, minutes // (24 * 60)
    if days > 1:
        return ngettext("%d day left", "%d days left", days) % days
    if hours > 1:
        return ngettext("%d hour left", "%d hours left", hours) % hours
    if minutes > 0:
        return ngettext("%d minute left", "%d minutes left", minutes) % minutes
    return _("Under a minute left")


def summarise(match: Match, player: int) -> Summary:
    seats = match.seats_of(player)
    first = 0 if match.variant.shares_colours or len(seats) != 1 else seats[0]
    picture = " ".join(
        f"{letters((a, b))}{(colour - first) % match.variant.colours}"
        for a, b, colour in match.position.moves[-24:]
    )
    variant = str(DESCRIPTIONS[match.variant.id].name)
    return Summary(match, _title(match, player), variant, *_standing(match, player), picture)


def _title(match: Match, player: int) -> str:
    if match.terms.streak:
        if match.loser == 0 and match.round:
            return _("The end of a streak of %(wins)d") % {"wins": match.round}
        return _("Streak game %(number)d") % {"number": match.round + 1}
    if match.terms.one_device:
        return _("Pass-and-play")
    if not match.terms.presence:
        level = {"easy": _("easy"), "medium": _("medium"), "hard": _("hard")}[match.level]
        return _("Practice, %(level)s") % {"level": level}
    if match.challenges(player):
        return _("Challenge from %(name)s") % {"name": seat_name(match.seats[match.host])}
    if match.invitee:
        return _("Challenge to %(name)s") % {"name": seat_name(match.invitee)}
    names = [
        seat_name(seat) for seat in match.seats if seat.player != player and seat.kind != "open"
    ]
    return _("With %(names)s") % {"names": ", ".join(names)} if names else _("Invitation")


def _standing(match: Match, player: int) -> tuple[str, str]:
    seats = match.seats_of(player)
    if match.status == "waiting":
        return (_("Your answer"), "mine") if match.challenges(player) else (_("Waiting"), "plain")
    if match.is_paused and not match.is_over:
        return _("Paused"), "plain"
    if match.status == "playing":
        return (_("Your turn"), "mine") if match.turn in seats else (_("Their turn"), "plain")
    if match.status == "aborted":
        return _("Called off"), "plain"
    if len(seats) != 1:
        return _("Finished"), "plain"
    return (_("Lost"), "bad") if match.loser in seats else (_("Won"), "good")
