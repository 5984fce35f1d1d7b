"""A player's progress in the puzzles and the course."""

from datetime import UTC, date, datetime
from typing import Any, get_args

from django.forms import model_to_dict
from typing_extensions import TypedDict

from game.models import Attempt, Player, PuzzleTotals
from game.sim.puzzles import Grade


class RunProgress(TypedDict):
    easy: int
    medium: int
    hard: int
    solved: int
    clean: int


class DailyProgress(TypedDict):
    date: date
    trail: str
    solved: bool
    in_a_row: int
    days: int


class Progress(TypedDict):
    is_player: bool
    run: RunProgress
    run_trails: dict[str, str]
    """For each grade, how the run's next puzzle has gone so far."""
    daily: DailyProgress
    course: list[str]


def today() -> date:
    return datetime.now(UTC).date()


def attempts_of(player: int | None, kind: str) -> dict[str, Attempt]:
    attempts = Attempt.objects.filter(player=player, kind=kind) if player else []
    return {attempt.key: attempt for attempt in attempts}


def trail_of(player: int | None, kind: str, key: str) -> str:
    attempts = Attempt.objects.filter(player=player, kind=kind, key=key)
    return attempts.values_list("trail", flat=True).first() or ""


def solved_in_course(player: int | None) -> list[str]:
    return sorted(key for key, each in attempts_of(player, "course").items() if each.is_solved)


def progress_of(player: int | None, day: date) -> Progress:
    totals = (player and PuzzleTotals.objects.filter(player=player).first()) or PuzzleTotals()
    begun = attempts_of(player, "run")
    return {
        "is_player": player is not None,
        "run": RunProgress(
            easy=totals.easy,
            medium=totals.medium,
            hard=totals.hard,
            solved=totals.solved,
            clean=totals.at_first_try,
        ),
        "run_trails": {
            grade: begun[key].trail
            for grade in get_args(Grade)
            if (key := f"{grade}/{getattr(totals, grade)}") in begun
        },
        "daily": _daily(attempts_of(player, "daily"), totals, day),
        "course": solved_in_course(player),
    }


def _daily(attempts: dict[str, Attempt], totals: PuzzleTotals, day: date) -> DailyProgress:
    after = totals.carried_until.toordinal() + 1 if totals.carried_until else 0
    carried = range(after - totals.carried_in_a_row, after)
    solved = {
        date.fromisoformat(key).toordinal() for key, each in attempts.items() if each.is_solved
    }
    # A run of days lapses only once a whole day has been missed.
    last = day.toordinal()
    is_solved = last in solved or last in carried
    last = before = last if is_solved else last - 1
    while before in solved or before in carried:
        before = carried.start - 1 if before in carried else before - 1
    attempt = attempts.get(day.isoformat())
    return {
        "date": day,
        "trail": attempt.trail if attempt else "",
        "solved": is_solved,
        "in_a_row": last - before,
        "days": totals.carried_days + sum(each not in carried for each in solved),
    }


def has_progress(player: Player) -> bool:
    return player.attempts.exists() or PuzzleTotals.objects.filter(player=player).exists()


def progress_data(player: Player) -> dict[str, Any]:
    """For the download of a player's data."""
    totals = PuzzleTotals.objects.filter(player=player).first()
    attempts = player.attempts.order_by("kind", "key")
    return {
        "puzzle_totals": totals and model_to_dict(totals, exclude=["player"]),
        "attempts": list(attempts.values("kind", "key", "trail", "is_solved", "tried_at")),
    }
