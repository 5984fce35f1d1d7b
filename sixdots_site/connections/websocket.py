"""One WebSocket: its limits, and a short way in and out for ordinary messages."""

import asyncio
import logging
import socket
import time
from http import HTTPStatus
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from game.limits import Allowance
from game.live.socket import DENIAL_RESPONSE

logger = logging.getLogger(__name__)

_WHOLE_TEXT, _MASKED = 0x81, 0x80
_MAX_UNREAD_BYTES = 512 * 1024
_SYSTEM_BUFFER_BYTES = 64 * 1024
_READ_BYTES = 256
"""A frame takes as few as six bytes, and all of one read is handled before anyone else's."""
_FRAME_BURST, _FRAMES_PER_SECOND = 500, 400
_MAX_UNHANDLED_MESSAGES = 100
_BACKLOG_PAUSE_SECONDS = 0.1


class BoundedSocket(WebSocketProtocol):
    """Reads a client that floods in small, spaced helpings, and drops one that stops reading."""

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
        # Autobahn would keep these copies of the handshake for as long as the socket is open.
        self.http_request_data = self.http_response_data = self.http_headers = None
        self.request.headers = None
        # The scope's own list, which every socket has read by the time that it accepts.
        self.clean_headers.clear()
        # It serves only Autobahn's own tests, which send a frame in pieces.
        self.send_queue = ()
        self.transport.bufferSize = _READ_BYTES
        # Left to itself, Linux would hold megabytes for a client that does not read.
        self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER_BYTES)
        self.transport.unregisterProducer()
        self.transport.registerProducer(_DropWhenFull(self), True)

    def close_with(self, code: int) -> None:
        """Autobahn's `sendClose` allows none of the standard codes but 1000."""
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=code)

    def send_text(self, text: str) -> None:
        """Autobahn's `sendMessage` would apply the client's size limit to us."""
        if self.state == self.STATE_OPEN:
            payload = text.encode()
            self.longest_sent = max(self.longest_sent, len(payload))
            self.sendFrame(self.MESSAGE_TYPE_TEXT, payload)

    def serverSend(self, content: str, binary: bool = False) -> None:
        assert not binary, "No socket sends bytes"
        self.send_text(content)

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
        if self._is_between_messages() and (text := _lone_short_text(data)):
            self.last_ping = time.time()
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        else:
            super().dataReceived(data)
        if self.state not in (self.STATE_OPEN, self.STATE_CLOSING):
            return
        pause = self._allowance.borrow(max(1, self._frames))
        if pause > 0 or self._is_behind():
            self.transport.pauseProducing()
            self._read_after(pause)

    def _is_between_messages(self) -> bool:
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def _is_behind(self) -> bool:
        return bool(self.application_queue.qsize() > _MAX_UNHANDLED_MESSAGES)

    def _read_after(self, seconds: float) -> None:
        asyncio.get_running_loop().call_later(seconds, self._read_again)

    def _read_again(self) -> None:
        if self.state == self.STATE_OPEN and self._is_behind():
            self._read_after(_BACKLOG_PAUSE_SECONDS)
        else:
            self.transport.resumeProducing()


def _lone_short_text(data: bytes) -> str | None:
    """The message, if `data` is one frame of under 126 ASCII characters, as a move or a ping is."""
    size = len(data) - 6
    if not (0 < size < 126 and data[0] == _WHOLE_TEXT and data[1] == _MASKED | size):
        return None
    mask = (data[2:6] * 32)[:size]
    text = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return text.decode() if text.isascii() else None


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
