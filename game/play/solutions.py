"""The boards that this server has solved, or is working out. Nothing here waits."""

import logging
import math
import threading
from concurrent.futures import Future
from dataclasses import dataclass, field
from time import monotonic

from django.conf import settings

from game.sim.solver import Solution, solver_for
from game.sim.variants import BOARDS, Variant

logger = logging.getLogger(__name__)

RETRY_SECONDS = 10
"""After a failure, and twice as long after each one that follows."""


@dataclass
class _Attempt:
    failures_before: int
    retry_at: float = math.inf
    solution: Future[Solution] = field(default_factory=Future)


_attempts: dict[Variant, _Attempt] = {}
_lock = threading.Lock()


def work_out(variant: Variant) -> Future[Solution]:
    """Starts on a board, unless that has been done. Once it is solved, `solver_for` is instant.

    Each board is solved once and within bounds, so the work that visitors can ask for is finite.
    """
    if not (variant.answers_at_once or variant.id in BOARDS):
        raise ValueError(f"A server does not solve {variant.id}.")
    with _lock:
        latest = _attempts.get(variant)
        if latest is None or monotonic() >= latest.retry_at:
            latest = _Attempt(failures_before=latest.failures_before + 1 if latest else 0)
            # Running, so that a waiter who is cancelled does not cancel it for the others.
            latest.solution.set_running_or_notify_cancel()
            threading.Thread(target=_solve, args=[variant, latest], daemon=True).start()
            _attempts[variant] = latest
        return latest.solution


def is_worked_out(variant: Variant) -> bool:
    """Whether the solver may be asked about it with no wait. If not, this starts on it."""
    if variant.answers_at_once:
        return True
    solution = work_out(variant)
    return solution.done() and not solution.exception()


def failures_of(variant: Variant) -> int:
    """How often working it out has failed."""
    latest = _attempts.get(variant)
    return latest.failures_before + (latest.retry_at < math.inf) if latest else 0


def known_solution(variant: Variant) -> Solution | None:
    """None while it is being worked out."""
    if variant.answers_at_once:
        return solver_for(variant).solution
    return work_out(variant).result() if is_worked_out(variant) else None


def _solve(variant: Variant, attempt: _Attempt) -> None:
    try:
        from game.sim.solving.store import load_or_solve

        if variant.answers_at_once:
            solution = solver_for(variant).solution
        else:
            solution = load_or_solve(
                variant, settings.DATA_DIR / "solved", settings.DATA_DIR / "search-cache"
            )
    except Exception as failure:
        logger.error("The board %s was not solved: %r", variant.id, failure)
        attempt.retry_at = monotonic() + RETRY_SECONDS * 2**attempt.failures_before
        attempt.solution.set_exception(failure)
    else:
        attempt.solution.set_result(solution)
