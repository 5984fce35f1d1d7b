"""What a request does before it asks the solver, whose table for a board may not be there yet."""

import threading
from concurrent.futures import wait

from game.common.refusal import Refusal
from game.play.solutions import is_worked_out, work_out
from game.sim.variants import Variant

WAIT_SECONDS = 1.0
"""Enough to read a table that was worked out before."""

_one_waiter = threading.Lock()
_waited_for: set[Variant] = set()


def has_table(variant: Variant) -> bool:
    """Starts on it if not. Only its first asker waits, so a whole class cannot hold the threads."""
    if is_worked_out(variant):
        return True
    if variant not in _waited_for and _one_waiter.acquire(blocking=False):
        try:
            _waited_for.add(variant)
            wait([work_out(variant)], WAIT_SECONDS)
        finally:
            _one_waiter.release()
    return is_worked_out(variant)


def require_table(variant: Variant) -> None:
    if not variant.has_exact_analysis:
        raise Refusal("not_solved")
    if not has_table(variant):
        raise Refusal("working_out", retry_after=1)
