"""The boards that this server has solved, or is working out. Nothing here waits."""

from concurrent.futures import Future
from functools import partial

from django.conf import settings

from game.play.preparation import Preparation
from game.sim.solver import Solution, solver_for
from game.sim.variants import BOARDS, Variant

_solving: dict[Variant, Preparation[Solution]] = {}


def solving(variant: Variant) -> Preparation[Solution]:
    """Each board is solved once and within bounds, so the work that visitors can ask is finite."""
    if not (variant.answers_at_once or variant.id in BOARDS):
        raise ValueError(f"A server does not solve {variant.id}.")
    new = Preparation(f"the board {variant.id}", partial(_solve, variant), backoff=2)
    return _solving.setdefault(variant, new)


def work_out(variant: Variant) -> Future[Solution]:
    """Starts on a board, unless that has been done. Once it is solved, `solver_for` is instant."""
    return solving(variant).start()


def is_worked_out(variant: Variant) -> bool:
    """Whether the solver may be asked about it with no wait. If not, this starts on it."""
    if variant.answers_at_once:
        return True
    solution = work_out(variant)
    return solution.done() and not solution.exception()


def known_solution(variant: Variant) -> Solution | None:
    """None while it is being worked out."""
    if variant.answers_at_once:
        return solver_for(variant).solution
    return work_out(variant).result() if is_worked_out(variant) else None


def _solve(variant: Variant) -> Solution:
    if variant.answers_at_once:
        return solver_for(variant).solution
    from game.sim.solving.store import load_or_solve

    return load_or_solve(variant, settings.DATA_DIR / "solved", settings.DATA_DIR / "search-cache")
