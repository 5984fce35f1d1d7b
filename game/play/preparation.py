"""Slow work that a process needs done once, such as solving a board. Nothing here waits."""

import logging
import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from time import monotonic
from typing import Generic, TypeVar

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

RETRY_SECONDS = 10


class Preparation(Generic[Result]):
    """After each failure, the wait before another try is `backoff` times as long as the last."""

    def __init__(self, name: str, work: Callable[[], Result], *, backoff: int) -> None:
        self._name, self._work, self._backoff = name, work, backoff
        self._lock = threading.Lock()
        self._start_at = -math.inf
        self.failures = 0

    def start(self) -> Future[Result]:
        """The latest try. It begins one on a thread of its own, if one is due."""
        with self._lock:
            if monotonic() >= self._start_at:
                latest: Future[Result] = Future()
                # Running, so that a waiter who is cancelled does not cancel it for the others.
                latest.set_running_or_notify_cancel()
                threading.Thread(target=self._try, args=[latest], daemon=True).start()
                self._latest, self._start_at = latest, math.inf
            return self._latest

    def _try(self, outcome: Future[Result]) -> None:
        try:
            outcome.set_result(self._work())
        except Exception as failure:
            logger.error("Could not prepare %s: %r", self._name, failure)
            with self._lock:
                self._start_at = monotonic() + RETRY_SECONDS * self._backoff**self.failures
                self.failures += 1
            outcome.set_exception(failure)
