"""What a tournament's host decides about a pairing. Each is safe to repeat."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.events.actions.change import require_unended, update_members
from game.events.actions.finals import bring_pupils_to
from game.events.actions.games import call_off, games_of_fixture
from game.events.actions.rounds import annul_games, follow_schedule, read_table
from game.events.places import able_to_play
from game.events.rounds.bouts import BOTH_LOST, Bout, Rules, leader, outcomes_worth
from game.events.rounds.table import Table
from game.live.clock import service_clock
from game.models import Event, Fixture, Ruling


def set_result(event: Event, pairing: int, points: list[float] | None, winner: int | None) -> None:
    """With neither `points` nor a `winner`, the games count again."""
    table = read_table(event)
    bout = _find(table, pairing)
    ruling, side = "", None
    if points is not None or winner is not None:
        ruling, side = _ruling(table.rules, bout, points, winner)
        call_off(games_of_fixture(event.code, bout.id))
    Fixture.objects.filter(pk=bout.id).update(ruling=ruling, ruled_winner=side)
    follow_schedule(event)
    # The players may have left long ago, so no game starts until the host says so.
    _reopen_if_undecided(event, table, "paused")


def replay(event: Event, pairing: int) -> None:
    """Its games stay, marked void."""
    table = read_table(event)
    bout = _find(table, pairing)
    if not table.is_complete:
        require_unended(event)
    if not bout.result.outcomes and not bout.has_lines:
        return
    if able_to_play(event.code).filter(pk__in=bout.members).count() < 2:
        raise Refusal("not_allowed", _("One of the two is no longer in the tournament."))
    annul_games(event, bout)
    Fixture.objects.filter(pk=bout.id).update(
        ruling="",
        ruled_winner=None,
        first_is_absent=False,
        second_is_absent=False,
        higher_starts=None,
        is_replayed=True,
    )
    follow_schedule(event)
    _reopen_if_undecided(event, table, "running")


def _find(table: Table, pairing: int) -> Bout:
    for bout in table.bouts:
        if bout.id == pairing and len(bout.members) == 2:
            return bout
    raise Refusal("not_found", _("There is no such pairing."))


def _ruling(
    rules: Rules, bout: Bout, points: list[float] | None, winner: int | None
) -> tuple[str, int | None]:
    if winner is not None and winner not in bout.members:
        raise Refusal("bad_request", _("The winner must be one of the two players."))
    side = None if winner is None else bout.members.index(winner)
    games = rules.games_per_match
    first, second = points or ((0, games) if side else (games, 0))
    if first == second == 0:
        outcomes = BOTH_LOST * games
    else:
        _require_possible(rules, first + second)
        outcomes = outcomes_worth(first, second)
    ahead = leader(outcomes)
    if ahead is None and rules.needs_winner and first:
        if side is None:
            raise Refusal("bad_request", _("The points are level, so say who goes through."))
        return outcomes, side
    if side not in (None, ahead):
        raise Refusal("bad_request", _("The winner must have more points."))
    return outcomes, ahead


def _require_possible(rules: Rules, total: float) -> None:
    most = rules.most_games
    if rules.needs_winner and total not in range(most + 1):
        problem = _("The two scores must add up to a whole number, no more than %(most)d.")
    elif not rules.needs_winner and total != most:
        problem = ngettext(
            "The two scores must add up to %(most)d point, or both be 0.",
            "The two scores must add up to %(most)d points, or both be 0.",
            most,
        )
    else:
        return
    raise Refusal("bad_request", problem % {"most": most})


def _reopen_if_undecided(event: Event, before: Table, status: str) -> None:
    """One that was cut short stays ended while results are missing."""
    if event.status == "ended" and before.is_complete and not read_table(event).is_complete:
        if Ruling.objects.filter(kind=Ruling.Kind.END_EVENT, details__event=event.code).exists():
            raise Refusal("game_over", _("A moderator ended this tournament, so it stays ended."))
        _require_finalists_free(event)
        event.status, event.ends_at = status, None
        waiting = event.members.filter(is_removed=False, is_paused=False)
        update_members(event.code, waiting, ready_at=service_clock.now())
        bring_pupils_to(event)


def _require_finalists_free(event: Event) -> None:
    """They would miss its games while they played others."""
    lesson = event.lesson
    if lesson and (lesson.is_pairing or lesson.finals.exclude(status="ended").exists()):
        raise Refusal("not_allowed", _("First pause the class, and end any other final."))
