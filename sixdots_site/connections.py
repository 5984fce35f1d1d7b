"""Limits on what connections may cost. Daphne by itself would accept and buffer without end.

Whatever depends on the inner workings of Twisted, Autobahn and Daphne's protocols is in this file,
and pyproject.toml has an upper bound for each of the three.
"""

import asyncio
import json
import logging
import socket
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any

from daphne import http_protocol
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from django.conf import settings
from django.utils.translation import gettext as _
from twisted.internet import tcp
from twisted.internet.main import CONNECTION_DONE
from twisted.python.failure import Failure

from game.common.limits import Allowance
from game.common.refusal import Refusal
from game.live.socket import DENIAL_RESPONSE
from sixdots_site.capacity import Capacity

logger = logging.getLogger(__name__)

_MAX_UNREAD_BYTES = 512 * 1024
_SYSTEM_BUFFER_BYTES = 64 * 1024
_READ_BYTES = 256
"""A frame takes as few as six bytes, and all of one read is handled before anyone else's."""
_FRAME_BURST, _FRAMES_PER_SECOND = 500, 400
_MAX_UNHANDLED_MESSAGES = 100
_BACKLOG_PAUSE_SECONDS = 0.1
_LINGER_SECONDS = 2
_TRY_AGAIN_SECONDS = 5
_JSON = "Content-Type: application/json"


def bound_connections(port: Any, capacity: Capacity) -> None:
    """Applies these limits to a listening port. Daphne has no setting for its classes."""
    WebSocketFactory.protocol = BoundedSocket
    http_protocol.WebRequest = BoundedRequest
    port.transport = partial(_CountedConnection, capacity)


class _CountedConnection(tcp.Server):
    def __init__(self, capacity: Capacity, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.capacity = capacity
        if not capacity.admit(self):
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


class BoundedSocket(WebSocketProtocol):
    """Reads a client that floods in small, spaced helpings, and drops one that stops reading."""

    maxMessagePayloadSize: int
    longest_sent = 0
    _denial: dict[str, Any] | None = None

    def __init__(self) -> None:
        super().__init__()
        self._frames = 0
        self._allowance = Allowance(_FRAME_BURST, _FRAMES_PER_SECOND)

    def serverAccept(self, subprotocol: str | None = None) -> None:
        # Accepting a handshake that has just timed out would mark it open again, and then
        # Autobahn would never report its close.
        if self.state == self.STATE_CONNECTING:
            super().serverAccept(subprotocol)

    def handle_reply(self, message: dict[str, Any]) -> None:
        """Adds ASGI's response to a refused handshake, in one piece. Daphne sends a bare 403."""
        if not message["type"].startswith(DENIAL_RESPONSE):
            super().handle_reply(message)
        elif "status" in message:
            self._denial = {**message, "body": b""}
        elif self._denial and self.state == self.STATE_CONNECTING:
            self._denial["body"] = message["body"]
            self.serverReject()

    def sendHttpErrorResponse(self, code: int, reason: str, responseHeaders: Any = None) -> None:
        if self._denial is None:
            super().sendHttpErrorResponse(code, reason, responseHeaders)
            return
        status, body = HTTPStatus(self._denial["status"]), self._denial["body"]
        headers = [(name.decode(), value.decode()) for name, value in self._denial["headers"]]
        headers.append(("content-length", len(body)))
        super().sendHttpErrorResponse(status.value, status.phrase, headers)
        self.sendData(body)

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.bufferSize = _READ_BYTES
        # Left to itself, Linux would hold megabytes for a client that does not read.
        self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER_BYTES)
        self.transport.unregisterProducer()
        self.transport.registerProducer(_DropWhenFull(self), True)

    def close_with(self, code: int) -> None:
        """Autobahn's `sendClose` allows none of the standard codes but 1000."""
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=code)

    def sendMessage(self, payload: bytes, *arguments: Any, **options: Any) -> None:
        """The limit on a message's size is for the client's. Autobahn would apply it to ours."""
        self.longest_sent = max(self.longest_sent, len(payload))
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(payload, *arguments, **options)
        finally:
            self.maxMessagePayloadSize = limit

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
        self._protocol = protocol
        self._transport: Any = protocol.transport
        self._path: str = protocol.request.path

    def pauseProducing(self) -> None:
        # Twisted has one setting for the size of a read and of the send buffer, and no public
        # measure of the latter.
        unread = self._transport._tempDataLen - self._protocol.longest_sent
        if unread > _MAX_UNREAD_BYTES and not self._transport._aborting:
            logger.warning(
                "game=%s dropped a socket that stopped reading", self._path.rpartition("/")[2]
            )
            self._transport.abortConnection()

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass


class BoundedRequest(http_protocol.WebRequest):
    """Refused if the server is full, or as soon as its body is known to be too large."""

    _is_refused = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._capacity: Capacity = self.transport.capacity
        self._capacity.note_busy(self.transport)

    def finish(self) -> None:
        # First, because finishing starts on any request that is queued behind this one.
        self._capacity.note_idle(self.transport)
        super().finish()

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self._refuse_above_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._refuse_above_limit(self.content.tell() + len(data))
        if not self._is_refused:
            self.content.write(data)

    def process(self) -> None:
        is_upgrade = (self.getHeader("Upgrade") or "").lower() == "websocket"
        if not (self._is_refused or self._capacity.may_serve(self.transport, is_upgrade)):
            self._refuse_as_full()
        if self._is_refused:
            self.transport.loseConnection()
        else:
            super().process()

    def _refuse_as_full(self) -> None:
        logger.warning(
            "Turning visitors away: this system lets one process serve %d connections",
            self._capacity.most_served,
        )
        message = _("%(site)s is full right now. Try again in a few seconds.")
        message %= {"site": settings.SITE_NAME}
        refusal = Refusal("unavailable", message, retry_after=_TRY_AGAIN_SECONDS)
        wait = f"Retry-After: {_TRY_AGAIN_SECONDS}"
        if self.path.startswith(b"/api/"):
            self._refuse("503 Service Unavailable", _as_json(refusal), _JSON, wait)
        else:
            # Plain text, since a page's styles would be refused too.
            kind, reload = (
                "Content-Type: text/plain; charset=utf-8",
                f"Refresh: {_TRY_AGAIN_SECONDS}",
            )
            self._refuse("503 Service Unavailable", message, kind, wait, reload)

    def _refuse_above_limit(self, size: int) -> None:
        if not self._is_refused and size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse("413 Content Too Large", _as_json(Refusal("too_large")), _JSON)

    def _refuse(self, status: str, body: str, *headers: str) -> None:
        self._is_refused = True
        length = f"Content-Length: {len(body.encode())}"
        lines = (f"HTTP/1.1 {status}", "Connection: close", length, *headers, "", body)
        self.transport.write("\r\n".join(lines).encode())
        # Closing at once would reset the connection before a client still sending reads this.
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)


def _as_json(refusal: Refusal) -> str:
    return json.dumps({"error": refusal.as_json()})
