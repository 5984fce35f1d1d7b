"""Checking a member's solution to one of the activities that a class can be sent to."""

import re
from datetime import timedelta

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.requests import Activity
from game.learn.days import today
from game.learn.positions import is_won_from, position_from_text
from game.learn.views.pages import LESSON
from game.sim import theorem
from game.sim.notation import read_game
from game.sim.puzzles import daily_puzzle
from game.sim.variants import CLASSIC

_FEWER_DOTS = theorem.PARTY - 1


def require_solved(activity: Activity, solution: str) -> None:
    if not _CHECKS[activity](solution):
        raise Refusal("bad_request", _("That is not the answer to this exercise."))


def _wins_the_lesson(solution: str) -> bool:
    start = read_game(CLASSIC, LESSON["endgame"])
    return is_won_from(start, start.turn, position_from_text(CLASSIC, solution))


def _wins_the_puzzle(solution: str) -> bool:
    """Of any day that may be the member's today."""
    game = position_from_text(CLASSIC, solution)
    starts = (daily_puzzle(today() - timedelta(days)).position for days in (0, 1, -1))
    return any(is_won_from(start, start.turn, game) for start in starts)


def _colours_five_dots(solution: str) -> bool:
    lines = [line for line in CLASSIC.lines if line[1] < _FEWER_DOTS]
    if not re.fullmatch("[01]" * len(lines), solution):
        return False
    return not theorem.triangles(dict(zip(lines, map(int, solution), strict=True)), _FEWER_DOTS)


_CHECKS = {"lesson": _wins_the_lesson, "puzzle": _wins_the_puzzle, "five-dots": _colours_five_dots}
