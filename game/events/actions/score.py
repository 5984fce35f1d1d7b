"""The standings, which change in the same transaction as the results that make them."""

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Q

from game.events.actions.change import update_members
from game.events.actions.games import change_if_unfinished
from game.events.actions.no_shows import note_absences
from game.events.formats import format_of
from game.events.queries import results_in
from game.live.clock import service_clock
from game.live.jobs import wake_jobs
from game.models import Event, Member
from game.referee import turns
from game.referee.match import Match


class Score(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0
    points: int = 0
    wins_in_a_row: int = 0

    def after(self, event: Event, seat: int, loser: int | None) -> "Score":
        """Of a finished game, so one with no loser was drawn."""
        its_format = format_of(event)
        if loser is None:
            points = self.points + its_format.points_for_draw
            return self._replace(draws=self.draws + 1, points=points, wins_in_a_row=0)
        if loser == seat:
            return self._replace(losses=self.losses + 1, wins_in_a_row=0)
        points = self.points + its_format.points_for_win(self.wins_in_a_row)
        return self._replace(
            wins=self.wins + 1, points=points, wins_in_a_row=self.wins_in_a_row + 1
        )


def record_result(match: Match) -> None:
    """The finisher's step for events."""
    code = match.terms.event
    if code is None:
        return
    seated = Member.objects.filter(event=code, game=match.id).select_related("event")
    members = list(seated.select_for_update(of=["self"], no_key=True).order_by("pk"))
    absent = note_absences(match, members) if match.terms.event_round else {match.ended_by}
    for member in members:
        changes: dict[str, Any] = {"game": "", "last_game": match.id}
        if match.next_id:
            # The pairing is a match, in whose next game the other one starts.
            changes.update(game=match.next_id, seat=1 - member.seat)
        if member.seat in absent:
            changes["is_paused"] = True
        elif match.terms.event_round:
            # A round waits for nobody's press, so whoever turned up counts as ready for the next.
            changes.update(is_paused=False, ready_at=None if match.next_id else service_clock.now())
        if match.status == "finished" and not match.terms.event_round:
            before = Score._make(getattr(member, column) for column in Score._fields)
            changes.update(before.after(member.event, member.seat, match.loser)._asdict())
        update_members(code, Member.objects.filter(pk=member.pk), **changes)
    if match.next_id and members and not members[0].event.is_pairing:
        # It was resigned during a pause.
        change_if_unfinished(match.next_id, partial(turns.set_paused, paused=True))
    if match.terms.event_round and not match.next_id:
        wake_jobs(Event)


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
