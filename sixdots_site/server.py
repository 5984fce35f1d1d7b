"""Daphne, set up for Six Dots. Importing it installs Twisted's reactor."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.server import Server, twisted_loop
from twisted.internet.defer import Deferred

from game.live.socket import DENIAL_RESPONSE, SEND_AT_ONCE
from game.live.wire import MAX_MESSAGE_BYTES
from sixdots_site.asgi import service
from sixdots_site.capacity import Capacity, claim_connections
from sixdots_site.connections.request import BoundedChannel
from sixdots_site.connections.transport import CountedConnection
from sixdots_site.connections.websocket import BoundedSocket

logger = logging.getLogger(__name__)

CLOSE_RESTARTING = 1012

_BACKLOG = 2048
_PING_AFTER_SECONDS = 17
"""A page pings every 15 s, so its socket is never pinged as well."""
_PONG_SECONDS = 11
_HANDSHAKE_SECONDS = 15
_DRAIN_SECONDS = 3


class GracefulServer(Server):
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port
        # Daphne has no setting for its classes.
        port.transport = partial(CountedConnection, Capacity(claim_connections()))
        self.http_factory.protocol = BoundedChannel
        self.ws_factory.protocol = BoundedSocket
        # A message that is too long or not UTF-8 then earns a close code, 1009 or 1007.
        self.ws_factory.setProtocolOptions(failByDrop=False)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {DENIAL_RESPONSE: {}, SEND_AT_ONCE: {"send": protocol.send_text}}
        return super().create_application(protocol, scope)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne's own sends no close frame, and fails on a request that has just finished."""
        return Deferred.fromFuture(twisted_loop.create_task(self._drain()))

    async def _drain(self) -> None:
        logger.info("Stopping: sockets are told to reconnect")
        self._port.stopListening()
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while self._dismiss_sockets():
                    await asyncio.sleep(0.02)
        await service.wind_down()

    def _dismiss_sockets(self) -> bool:
        """Says whether any request or socket is still being served."""
        is_busy = False
        for protocol, details in list(self.connections.items()):
            if isinstance(protocol, BoundedSocket):
                protocol.close_with(CLOSE_RESTARTING)
            task = details.get("application_instance")
            is_busy |= task is not None and not task.done()
        return is_busy


def run_server(application: Any, host: str, port: int, on_ready: Callable[[int], None]) -> bool:
    """Serves until stopped, and returns whether it could listen. `on_ready` gets the port."""

    def ready() -> None:
        service.start()
        on_ready(server.listening_addresses[0][1])

    interface = host.replace(":", r"\:")
    server = GracefulServer(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={_BACKLOG}"],
        ping_interval=_PING_AFTER_SECONDS,
        ping_timeout=_PONG_SECONDS,
        websocket_handshake_timeout=_HANDSHAKE_SECONDS,
        websocket_timeout=-1,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_MESSAGE_BYTES,
        ready_callable=lambda: twisted_loop.call_soon(ready),
        server_name="",
    )
    server.run()
    return bool(server.listening_addresses)
