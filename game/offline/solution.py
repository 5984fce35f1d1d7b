"""The solver's table for the classic game, with the puzzles, for a browser to play from."""

import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game.common.slow_queue import slow
from game.sim.classes import representatives
from game.sim.opponents import hard_candidates
from game.sim.position import Position
from game.sim.puzzles import GRADE_BY_WEEKDAY, catalogue, shuffled
from game.sim.solver import solver_for
from game.sim.variants import CLASSIC

SOLUTION_FILE = "solution.json"


def _row(position: Position) -> tuple[int, ...]:
    verdict = solver_for(CLASSIC).verdict(position)
    traps = [] if verdict.wins else hard_candidates(position)
    return *position.owned, verdict.ends_in, sum(CLASSIC.line_bit[a][b] for a, b, _ in traps)


@cache
def solution_json() -> str:
    """In the shape of `Solution` in `frontend/static/js/pages/offline/solver.js`."""
    positions: list[list[tuple[int, ...]]] = [[] for _ in CLASSIC.lines]
    for position in representatives(CLASSIC):
        positions[position.ply].append(_row(position))
    puzzles = {
        grade: [[CLASSIC.lines.index(move[:2]) for move in each.moves] for each in found]
        for grade, found in catalogue().items()
    }
    solution = {
        "positions": [sorted(rows) for rows in positions],
        "puzzles": puzzles,
        "daily": {grade: shuffled(range(len(found)), "daily") for grade, found in puzzles.items()},
        "weekdays": GRADE_BY_WEEKDAY,
    }
    return json.dumps(solution, separators=(",", ":"))


@slow("study")
@require_safe
def solution(request: HttpRequest) -> HttpResponse:
    """Its address has the version of the scripts that read it."""
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return HttpResponse(solution_json(), "application/json", headers=headers)
