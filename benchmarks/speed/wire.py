"""A WebSocket client light enough that the server, not the load, is what gets measured."""

import asyncio
import base64
import secrets
from collections.abc import Callable
from urllib.parse import urlsplit

_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_PATIENCE_SECONDS = 120


def _frame(opcode: int, payload: bytes) -> bytes:
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    # A mask of zeros leaves the payload as it is.
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


class Wire(asyncio.Protocol):
    """It handles unfragmented frames only, which is all that these servers send."""

    def __init__(self) -> None:
        self._buffer = b""
        self._is_open = False
        self._wanted: Callable[[bytes], bool] | None = None
        self._found: asyncio.Future[bytes] | None = None
        self.echoes: dict[bytes, str] = {}
        """Messages that are answered at once, such as socket.io's heartbeat."""
        self.listener: Callable[[bytes], None] | None = None
        """Gets every message."""
        self.greeting = b""
        self._hello = ""

    @classmethod
    async def open(
        cls, url: str, path: str, first: Callable[[bytes], bool], cookie: str = "", hello: str = ""
    ) -> "Wire":
        """Sends any `hello`, and returns once a message that fits `first` has come."""
        address = urlsplit(url)
        transport, wire = await asyncio.get_running_loop().create_connection(
            cls, "127.0.0.1", address.port or 80
        )
        greeting, wire._hello = wire.expect(first), hello
        key = base64.b64encode(secrets.token_bytes(16)).decode()
        transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {address.netloc}\r\nOrigin: {url}\r\n"
            f"Cookie: {cookie}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        wire.greeting = await asyncio.wait_for(greeting, _PATIENCE_SECONDS)
        return wire

    def expect(self, wanted: Callable[[bytes], bool]) -> asyncio.Future[bytes]:
        """The next message that fits. Messages that nobody expects are not even decoded."""
        self._wanted, self._found = wanted, asyncio.get_running_loop().create_future()
        return self._found

    def send(self, text: str) -> None:
        self._write(_TEXT, text.encode())

    def top_up(self, text: str) -> None:
        """Sends `text` over and over, so that the server always has more to read."""
        assert not self._transport.is_closing()
        if not self._transport.get_write_buffer_size():
            self._transport.write(_frame(_TEXT, text.encode()) * 10_000)

    def close(self) -> None:
        self._write(_CLOSE, b"\x03\xe8")
        self._transport.close()

    def _write(self, opcode: int, payload: bytes) -> None:
        self._transport.write(_frame(opcode, payload))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport

    def connection_lost(self, failure: Exception | None) -> None:
        if self._found and not self._found.done():
            self._found.set_exception(ConnectionError("The server closed the socket"))

    def data_received(self, data: bytes) -> None:
        buffer = self._buffer + data
        if not self._is_open and b"\r\n\r\n" in buffer:
            head, buffer = buffer.split(b"\r\n\r\n", 1)
            self._is_open = head.startswith(b"HTTP/1.1 101")
            if self._hello:
                self.send(self._hello)
        while self._is_open and len(buffer) >= 2:
            start = {126: 4, 127: 10}.get(buffer[1], 2)
            end = start + (buffer[1] if start == 2 else int.from_bytes(buffer[2:start]))
            if len(buffer) < end:
                break
            self._handle(buffer[0] & 15, buffer[start:end])
            buffer = buffer[end:]
        self._buffer = buffer

    def _handle(self, opcode: int, payload: bytes) -> None:
        if opcode == _TEXT and self.listener:
            self.listener(payload)
        if opcode == _PING:
            self._write(_PONG, payload)
        elif payload in self.echoes:
            self.send(self.echoes[payload])
        elif opcode == _TEXT and self._found and self._wanted and self._wanted(payload):
            self._found.set_result(payload)
            self._found = None
