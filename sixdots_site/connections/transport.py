"""A TCP connection, before it is known to be for requests or a socket."""

import logging
from typing import Any

from twisted.internet import tcp
from twisted.internet.main import CONNECTION_DONE
from twisted.python.failure import Failure

from sixdots_site.capacity import Capacity

logger = logging.getLogger(__name__)


class CountedConnection(tcp.Server):
    def __init__(self, capacity: Capacity, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.capacity = capacity
        if not capacity.admit(self):
            logger.warning("Dropped a connection: this system allows no more open files")
            self.abortConnection()  # type: ignore[no-untyped-call]

    def close_if_flushed(self) -> bool:
        if self.dataBuffer or self._tempDataLen:
            return False
        # `loseConnection` would keep the socket until the next turn of the loop.
        self.connectionLost(Failure(CONNECTION_DONE))
        return True

    def connectionLost(self, reason: Failure) -> None:
        self.capacity.note_closed(self)
        super().connectionLost(reason)
