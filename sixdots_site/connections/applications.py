"""Daphne's bookkeeping of running applications, at no cost for one that is idle."""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from daphne.server import Server, twisted_loop

logger = logging.getLogger(__name__)

Event = dict[str, Any]

_CHECK_EVERY_SECONDS = 2


class Inbox:
    """An `asyncio.Queue` for one reader. That one takes 3 KB, an eighth of a whole socket."""

    __slots__ = ("_events", "_waiter")

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._waiter: asyncio.Future[None] | None = None

    def qsize(self) -> int:
        return len(self._events)

    def put_nowait(self, event: Event) -> None:
        self._events.append(event)
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def get(self) -> Event:
        while not self._events:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._events.pop(0)


class LeanServer(Server):
    """Clears up after an application when it ends. Daphne looks at every one, every second."""

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Inbox:
        inbox, scope["asgi"] = Inbox(), {"version": "3.0"}
        send = partial(self.handle_reply, protocol)
        task = twisted_loop.create_task(self.application(scope, inbox.get, send))
        task.add_done_callback(partial(self._clear_up, protocol))
        self.connections[protocol]["application_instance"] = task
        return inbox

    def protocol_disconnected(self, protocol: Any) -> None:
        details = self.connections.get(protocol, {})
        if "application_instance" not in details:
            self.connections.pop(protocol, None)
        elif "disconnected" not in details:
            stop = details["application_instance"].cancel
            details["disconnected"] = twisted_loop.call_later(self.application_close_timeout, stop)

    def _clear_up(self, protocol: Any, task: asyncio.Task[None]) -> None:
        details = self.connections[protocol]
        del details["application_instance"]
        failure = None if task.cancelled() else task.exception()
        if failure:
            logger.error("A request or a socket failed", exc_info=failure)
        if "disconnected" in details:
            self.connections.pop(protocol)["disconnected"].cancel()
        elif failure:
            protocol.handle_exception(failure)

    def application_checker(self) -> None:
        """`_clear_up` leaves it nothing to find."""

    def timeout_checker(self) -> None:
        twisted_loop.call_later(_CHECK_EVERY_SECONDS, self.timeout_checker)
        now = time.time()
        since = now - self.ping_interval
        for quiet in [each for each in self.connections if getattr(each, "last_ping", now) < since]:
            quiet.check_timeouts()
