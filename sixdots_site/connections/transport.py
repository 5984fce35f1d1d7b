"""A TCP connection, before it is known to be for requests or a socket."""

import asyncio
import logging
from typing import Any

from twisted.internet import tcp
from twisted.internet.main import CONNECTION_DONE
from twisted.python.failure import Failure

from sixdots_site.capacity import Capacity

logger = logging.getLogger(__name__)

REQUEST_SECONDS = 30


class CountedConnection(tcp.Server):
    protocol: Any
    is_websocket = False
    _is_request_whole = False
    _deadline: asyncio.TimerHandle | None = None

    def __init__(self, capacity: Capacity, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.capacity = capacity
        if not capacity.admit(self):
            logger.warning("Dropped a connection: this system allows no more open files")
            self.abortConnection()  # type: ignore[no-untyped-call]

    def _dataReceived(self, data: bytes | None) -> Any:
        """Times a request from its first byte. Twisted times only the gaps between bytes."""
        if self.is_websocket and data:
            return self.protocol.dataReceived(data)
        self._is_request_whole = False
        outcome = super()._dataReceived(data)
        if data and not (self._is_request_whole or self._deadline):
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(REQUEST_SECONDS, self.abortConnection)
        return outcome

    def note_request_whole(self) -> None:
        self._is_request_whole = True
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def close_if_flushed(self) -> bool:
        if self.dataBuffer or self._tempDataLen:
            return False
        # `loseConnection` would keep the socket until the next turn of the loop.
        self.connectionLost(Failure(CONNECTION_DONE))
        return True

    def connectionLost(self, reason: Failure) -> None:
        self.note_request_whole()
        self.capacity.note_closed(self)
        super().connectionLost(reason)
