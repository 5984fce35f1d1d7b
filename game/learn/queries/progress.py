"""A player's progress in the puzzles and the course."""

from datetime import date
from typing import Any, get_args

from django.forms import model_to_dict
from typing_extensions import TypedDict

from game.learn.queries.daily import DailyProgress, daily_progress
from game.models import Attempt, Player, PuzzleTotals
from game.sim.puzzles import Grade


class RunProgress(TypedDict):
    easy: int
    medium: int
    hard: int
    solved: int
    clean: int


class Progress(TypedDict):
    is_player: bool
    run: RunProgress
    run_trails: dict[str, str]
    """For each grade, how the run's next puzzle has gone so far."""
    daily: DailyProgress
    course: list[str]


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
        "daily": daily_progress(attempts_of(player, "daily"), totals, day),
        "course": solved_in_course(player),
    }


def has_progress(player: Player) -> bool:
    return player.attempts.exists() or PuzzleTotals.objects.filter(player=player).exists()


def progress_data(player: Player) -> dict[str, Any]:
    """For the download of a player's data."""
    totals = PuzzleTotals.objects.filter(player=player).first()
    attempts = player.attempts.order_by("kind", "key")
    return {
        "puzzle_totals": totals and model_to_dict(totals, exclude=["player"]),
        "attempts": list(
            attempts.values("kind", "key", "trail", "is_solved", "tried_at", "timing")
        ),
    }
