"""Hands work from any thread to the event loop that serves the sockets."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

logger = logging.getLogger(__name__)

_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Starts a task and holds on to it, which the event loop alone does not."""
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def loop_time() -> float:
    return asyncio.get_running_loop().time()


class LoopInbox:
    """Calls run in the order posted, and a burst of them wakes the loop only once."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._calls: deque[Callable[[], object]] = deque()
        self._awake = False

    def post(self, call: Callable[..., object], *arguments: Any) -> None:
        assert self.loop is not None
        self._calls.append(partial(call, *arguments))
        if not self._awake:
            self._awake = True
            self.loop.call_soon_threadsafe(self._run_calls)

    def _run_calls(self) -> None:
        self._awake = False
        while self._calls:
            try:
                self._calls.popleft()()
            except Exception:
                logger.exception("A call posted to the event loop failed")
