"""Limits on what one connection may cost. Daphne by itself would buffer without end."""

import asyncio
import json
import logging
import socket
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from game.common.limits import Allowance
from game.common.refusal import Refusal

logger = logging.getLogger(__name__)

_MAX_UNREAD_BYTES = 512 * 1024
_SYSTEM_BUFFER_BYTES = 64 * 1024
_READ_BYTES = 256
"""A frame takes as few as six bytes, and all of one read is handled before anyone else's."""
_FRAME_BURST, _FRAMES_PER_SECOND = 500, 400
_MAX_UNHANDLED_MESSAGES = 100
_BACKLOG_PAUSE_SECONDS = 0.1
_LINGER_SECONDS = 2


class BoundedSocket(WebSocketProtocol):
    """Reads a client that floods in small, spaced helpings, and drops one that stops reading."""

    def __init__(self) -> None:
        super().__init__()
        self._frames = 0
        self._allowance = Allowance(_FRAME_BURST, _FRAMES_PER_SECOND)

    def serverAccept(self, subprotocol: str | None = None) -> None:
        # Accepting a handshake that has just timed out would mark it open again, and then
        # Autobahn would never report its close.
        if self.state == self.STATE_CONNECTING:
            super().serverAccept(subprotocol)

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.bufferSize = _READ_BYTES
        # Left to itself, Linux would hold megabytes for a client that does not read.
        self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER_BYTES)
        self.transport.unregisterProducer()
        self.transport.registerProducer(_DropWhenFull(self), True)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Writes at once if nothing is queued. Twisted would first ask the loop whether it may."""
        transport = self.transport
        if self.state == self.STATE_OPEN and not (transport.dataBuffer or transport._tempDataLen):
            written = transport.writeSomeData(data)
            data = data[written:] if isinstance(written, int) else data
        if data:
            super().sendData(data, sync, chopsize)

    def onFrameEnd(self) -> Any:
        self._frames += 1
        return super().onFrameEnd()

    def dataReceived(self, data: bytes) -> None:
        self._frames = 0
        super().dataReceived(data)
        if self.state not in (self.STATE_OPEN, self.STATE_CLOSING):
            return
        pause = self._allowance.borrow(max(1, self._frames))
        if pause > 0 or self._is_behind():
            self.transport.pauseProducing()
            self._read_after(pause)

    def _is_behind(self) -> bool:
        return bool(self.application_queue.qsize() > _MAX_UNHANDLED_MESSAGES)

    def _read_after(self, seconds: float) -> None:
        asyncio.get_running_loop().call_later(seconds, self._read_again)

    def _read_again(self) -> None:
        if self.state == self.STATE_OPEN and self._is_behind():
            self._read_after(_BACKLOG_PAUSE_SECONDS)
        else:
            self.transport.resumeProducing()


class _DropWhenFull:
    """Twisted asks a transport's producer to pause at each write that has to wait."""

    def __init__(self, protocol: BoundedSocket) -> None:
        self._transport: Any = protocol.transport
        self._path: str = protocol.request.path

    def pauseProducing(self) -> None:
        # Twisted has one setting for the size of a read and of the send buffer, and no public
        # measure of the latter.
        if self._transport._tempDataLen > _MAX_UNREAD_BYTES and not self._transport._aborting:
            logger.warning(
                "game=%s dropped a socket that stopped reading", self._path.rpartition("/")[2]
            )
            self._transport.abortConnection()

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass


class BoundedRequest(WebRequest):
    """Refuses a body as soon as it is known to be too large, and keeps none of it."""

    _is_refused = False

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._refuse_above_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._refuse_above_limit(self.content.tell() + len(data))
        if not self._is_refused:
            self.content.write(data)

    def process(self) -> None:
        if self._is_refused:
            self.transport.loseConnection()
        else:
            super().process()

    def _refuse_above_limit(self, size: int) -> None:
        if self._is_refused or size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return
        self._is_refused = True
        body = json.dumps({"error": Refusal("too_large").as_json()}).encode()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # Closing at once would reset the connection before a client still sending reads this.
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)
