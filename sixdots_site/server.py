"""Daphne, with limits on what one socket may cost. Importing it installs Twisted's reactor."""

from collections.abc import Callable
from typing import Any

from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol

from game.protocol.incoming import MAX_MESSAGE_BYTES
from game.service.runtime import ensure_started

_MAX_UNREAD_BYTES = 512 * 1024
_MAX_UNHANDLED_MESSAGES = 100
_FLOOD_PAUSE_SECONDS = 0.25
_BACKLOG = 2048


class BoundedSocket(WebSocketProtocol):
    """Daphne would buffer without end for a client that floods, or that stops reading."""

    _is_paused = False

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.bufferSize = _MAX_UNREAD_BYTES
        self.transport.unregisterProducer()
        self.transport.registerProducer(_DropWhenFull(self.transport), True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._is_paused and self.application_queue.qsize() > _MAX_UNHANDLED_MESSAGES:
            self._is_paused = True
            self.transport.pauseProducing()
            twisted_loop.call_later(_FLOOD_PAUSE_SECONDS, self._read_again)

    def _read_again(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.application_queue.qsize() > _MAX_UNHANDLED_MESSAGES:
            twisted_loop.call_later(_FLOOD_PAUSE_SECONDS, self._read_again)
        else:
            self._is_paused = False
            self.transport.resumeProducing()


class _DropWhenFull:
    """Twisted asks a transport's producer to pause when its send buffer is full."""

    def __init__(self, transport: Any) -> None:
        self._transport = transport

    def pauseProducing(self) -> None:
        self._transport.abortConnection()

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass


def run_server(application: Any, host: str, port: int, on_ready: Callable[[int], None]) -> bool:
    """Serves until stopped, and returns whether it could listen. `on_ready` gets the port."""

    def ready() -> None:
        ensure_started()
        on_ready(server.listening_addresses[0][1])

    WebSocketFactory.protocol = BoundedSocket
    interface = host.replace(":", r"\:")
    server = Server(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={_BACKLOG}"],
        websocket_timeout=-1,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_MESSAGE_BYTES,
        ready_callable=lambda: twisted_loop.call_soon(ready),
        server_name="",
    )
    server.run()
    return bool(server.listening_addresses)
