"""A game in one row of a list, as one of its players sees it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from game.common.local_time import local_time
from game.common.wording import in_halves, isolated, listed
from game.live.clock import service_clock
from game.models import Game
from game.models.columns import MATCH_VALUES, read_match
from game.play.seat_names import spoken_name
from game.play.views.variants import describe
from game.referee import clocks, series
from game.referee.match import Match, Seat
from game.referee.waiting import outcome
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
    note: str = ""
    """The time left, the result of the match that it ended, or why it waits on the player."""

    @property
    def url(self) -> str:
        # Without `replay`, a player is sent on to the game of the series that is being played.
        return f"/g/{self.match.id}{'?replay' if self.match.is_over else ''}"

    @property
    def when(self) -> str:
        """By age within a week, and then by date."""
        if self.date is None:
            return ""
        age, is_over = timezone.now() - self.date, self.match.is_over
        if age < timedelta(minutes=1):
            return _("Just ended") if is_over else _("Just started")
        if age < timedelta(days=7):
            return _ended_ago(age) if is_over else _started_ago(age)
        sentence = _("Ended on %(date)s") if is_over else _("Started on %(date)s")
        return mark_safe(escape(sentence) % {"date": local_time(self.date)})


def _ended_ago(age: timedelta) -> str:
    if count := age.days:
        text = ngettext("Ended %(count)d day ago", "Ended %(count)d days ago", count)
    elif count := age.seconds // 3600:
        text = ngettext("Ended %(count)d hour ago", "Ended %(count)d hours ago", count)
    else:
        count = age.seconds // 60
        text = ngettext("Ended %(count)d minute ago", "Ended %(count)d minutes ago", count)
    return text % {"count": count}


def _started_ago(age: timedelta) -> str:
    if count := age.days:
        text = ngettext("Started %(count)d day ago", "Started %(count)d days ago", count)
    elif count := age.seconds // 3600:
        text = ngettext("Started %(count)d hour ago", "Started %(count)d hours ago", count)
    else:
        count = age.seconds // 60
        text = ngettext("Started %(count)d minute ago", "Started %(count)d minutes ago", count)
    return text % {"count": count}


def summarise_all(games: QuerySet[Game], player: int) -> list[Summary]:
    """With dates and time left, in one query."""
    summaries = []
    for row in games.values(*dict.fromkeys((*MATCH_VALUES, "created_at", "finished_at"))):
        match, date = read_match(row), row["finished_at"] or row["created_at"]
        note = _time_left(match) or _match_result(match, player)
        summaries.append(summarise(match, player)._replace(date=date, note=note))
    return summaries


def _time_left(match: Match) -> str:
    is_invitation = match.status == "waiting"
    due = (
        match.waiting_since + match.terms.invitation_ms if is_invitation else clocks.deadline(match)
    )
    if due is None:
        return ""
    now, left = timezone.now(), timedelta(milliseconds=due - service_clock.reading())
    if left < timedelta(minutes=1):
        return _("Under a minute left")
    if left > timedelta(hours=1):
        # So that three days do not begin as two days and 23 hours.
        left += timedelta(minutes=1)
    # Translators: `time` is like "2 days, 5 hours".
    return _("%(time)s left") % {"time": timeuntil(now + left, now)}


def _match_result(match: Match, player: int) -> str:
    if match.terms.games == 1 or match.status != "finished" or not series.is_match_over(match):
        return ""
    [seat], score = match.seats_of(player), series.match_score(match)
    sentence = {
        "won": _("Match won %(own)s–%(other)s"),
        "lost": _("Match lost %(own)s–%(other)s"),
        "drawn": _("Match drawn %(own)s–%(other)s"),
    }[outcome(match, seat)]
    own, other = (isolated(in_halves(score[each])) for each in (seat, 1 - seat))
    return sentence % {"own": own, "other": other}


def summarise(match: Match, player: int) -> Summary:
    seats = match.seats_of(player)
    reader = seats[0] if len(seats) == 1 else None
    picture = " ".join(
        f"{letters((a, b))}{match.pen_of(colour, reader)}"
        for a, b, colour in match.position.moves[-24:]
    )
    variant = str(describe(match.variant).name)
    return Summary(match, _title(match, player), variant, *_standing(match, player), picture)


def _named(match: Match, seat: Seat, player: int) -> str:
    name = spoken_name(seat)
    return _("%(name)s (guest)") % {"name": name} if match.shows_as_guest(seat, player) else name


def _title(match: Match, player: int) -> str:
    if match.terms.streak:
        if match.loser == 0 and match.round:
            return _("The end of a streak of %(wins)d") % {"wins": match.round}
        return _("Streak game %(number)d") % {"number": match.round + 1}
    if match.terms.one_device:
        return _("Pass-and-play")
    if not match.terms.presence:
        return {
            "easy": _("Practice, easy"),
            "medium": _("Practice, medium"),
            "hard": _("Practice, hard"),
        }[match.level]
    if match.challenges(player):
        return _("Challenge from %(name)s") % {
            "name": _named(match, match.seats[match.host], player)
        }
    if match.invitee:
        return _("Challenge to %(name)s") % {"name": spoken_name(match.invitee)}
    names = [
        _named(match, seat, player)
        for seat in match.seats
        if seat.player != player and seat.kind != "open"
    ]
    return _("With %(names)s") % {"names": listed(names)} if names else _("Invitation")


def _standing(match: Match, player: int) -> tuple[str, str]:
    seats = match.seats_of(player)
    if match.status == "waiting":
        return (
            (_("Your answer"), "mine")
            if match.challenges(player)
            else (pgettext("how a game stands", "Waiting"), "plain")
        )
    if match.stands_still and not match.is_over:
        return _("Paused"), "plain"
    if match.status == "playing":
        return (_("Your turn"), "mine") if match.turn in seats else (_("Their turn"), "plain")
    if match.status == "aborted":
        labels = {"declined": _("Declined"), "expired": _("Expired")}
        return labels.get(match.reason or "", _("Called off")), "plain"
    if match.is_drawn:
        return pgettext("how a game stands", "Drawn"), "plain"
    if len(seats) != 1:
        return pgettext("how a game stands", "Finished"), "plain"
    return (
        (pgettext("how a game stands", "Lost"), "bad")
        if match.loser in seats
        else (pgettext("how a game stands", "Won"), "good")
    )
