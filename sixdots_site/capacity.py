"""How many connections this process can hold, and which one gives way when it is full."""

import selectors
import sys
import time
from contextlib import suppress
from typing import Protocol

_SELECT_LIMIT = 512
"""On Windows the event loop uses `select`, which fails when it is given more sockets."""
_OPEN_FILES = 65_536
_FILES_FOR_THE_REST = 100
"""For the database, Redis, the log and modules that are imported late."""
_OTHER_SOCKETS = 12
_WAITING_FOR_REFUSAL = 20
_WEBSOCKET_SHARE = 0.8
"""The remainder is kept for requests, which the players who have a socket need too."""
_FIRST_REQUEST_SECONDS = 2


def claim_connections() -> int:
    """Raises the limit on open files, and returns how many connections may be open at once."""
    if sys.platform == "win32" or issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        return _SELECT_LIMIT - _OTHER_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Older versions of macOS report no hard limit, but refuse more than 10,240.
    for step in (10_240, _OPEN_FILES):
        wanted = max(soft, step if hard == resource.RLIM_INFINITY else min(hard, step))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return max(soft - _FILES_FOR_THE_REST, soft // 2)


class Connection(Protocol):
    def close_if_flushed(self) -> bool:
        """Closes at once, unless part of an answer is still to be sent. Says whether it did."""


class Capacity:
    """A browser keeps up to six connections idle, and opens another unasked if one is closed."""

    def __init__(self, most_open: int) -> None:
        self._most_open = most_open
        self.most_served = most_open - _WAITING_FOR_REFUSAL
        self._open: set[Connection] = set()
        self._websockets: set[Connection] = set()
        self._closable_from: dict[Connection, float] = {}
        """The idle connections, the longest idle first."""

    def admit(self, connection: Connection) -> bool:
        """False if there is not even room to tell it that the server is full."""
        self._open.add(connection)
        self._close_idle_surplus()
        self._closable_from[connection] = time.monotonic() + _FIRST_REQUEST_SECONDS
        return len(self._open) <= self._most_open

    def may_serve(self, connection: Connection, as_websocket: bool) -> bool:
        self._close_idle_surplus()
        if len(self._open) > self.most_served:
            return False
        if as_websocket:
            if len(self._websockets) >= self.most_served * _WEBSOCKET_SHARE:
                return False
            self._websockets.add(connection)
        return True

    def note_busy(self, connection: Connection) -> None:
        self._closable_from.pop(connection, None)

    def note_idle(self, connection: Connection) -> None:
        if connection in self._open:
            self._closable_from[connection] = time.monotonic()

    def note_closed(self, connection: Connection) -> None:
        self._open.discard(connection)
        self._websockets.discard(connection)
        self._closable_from.pop(connection, None)

    def _close_idle_surplus(self) -> None:
        now = time.monotonic()
        while len(self._open) > self.most_served:
            idle = (each for each, closable in self._closable_from.items() if closable <= now)
            # `any` stops at the first that closes, so the dictionary is not read once changed.
            if not any(each.close_if_flushed() for each in idle):
                return
