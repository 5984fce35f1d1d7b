"""The standings, which change in the same transaction as the results that make them."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Q

from game.events.actions.change import update_members
from game.events.formats import format_of
from game.events.queries import results_in
from game.models import Event, Member
from game.referee.match import Match


class Score(NamedTuple):
    wins: int = 0
    losses: int = 0
    points: int = 0
    wins_in_a_row: int = 0

    def after(self, event: Event, seat: int, loser: int | None) -> "Score":
        if loser is None:
            return self
        if loser == seat:
            return self._replace(losses=self.losses + 1, wins_in_a_row=0)
        won = format_of(event).points_for_win(self.wins_in_a_row)
        return Score(self.wins + 1, self.losses, self.points + won, self.wins_in_a_row + 1)


def record_result(match: Match) -> None:
    """The finisher's step for events."""
    code = match.terms.event
    if code is None:
        return
    seated = Member.objects.filter(event=code, game=match.id).select_related("event")
    for member in seated.select_for_update(of=["self"], no_key=True).order_by("pk"):
        before = Score._make(getattr(member, column) for column in Score._fields)
        changes: dict[str, Any] = before.after(member.event, member.seat, match.loser)._asdict()
        changes.update(game="", last_game=match.id)
        if match.next_id:
            # The pairing is a match, in whose next game the other one starts.
            changes.update(game=match.next_id, seat=1 - member.seat)
        if member.seat == match.ended_by:
            changes["is_paused"] = True
        update_members(code, Member.objects.filter(pk=member.pk), **changes)


def count_again(event: Event, series: Collection[str]) -> None:
    """For those who played these pairings. From the start, since a run of wins may change."""
    sides = event.pairings.filter(first_game__in=series).values_list("first", "second")
    members = event.members.filter(pk__in=[member for pair in sides for member in pair if member])
    # Locked before the games are read, so that a result that comes meanwhile is added after.
    locked = members.select_for_update(no_key=True).order_by("pk")
    for member in list(locked.values_list("pk", flat=True)):
        update_members(event.code, members.filter(pk=member), **_score_of(event, member)._asdict())


def _score_of(event: Event, member: int) -> Score:
    pairings = event.pairings.filter(Q(first=member) | Q(second=member))
    starters = dict(pairings.values_list("first_game", "first"))
    games = results_in(event.code).filter(series__in=starters).order_by("finished_at", "round")
    score = Score()
    for series, earlier_games, loser in games.values_list("series", "round", "loser"):
        score = score.after(event, (earlier_games + (starters[series] != member)) % 2, loser)
    return score
