"""What every socket has: the origin check, limits, and sending that never waits."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from game.common import limits, metrics
from game.common.addresses import is_our_origin
from game.common.refusal import Refusal
from game.live.loop import spawn
from game.play.state import error_message

logger = logging.getLogger(__name__)

Event = dict[str, Any]

CLOSE_TOO_SLOW = 4408
CLOSE_TOO_FAST = 4429
CLOSE_FAILED = 4500
_MAX_UNSENT = 1_000


class SiteSocket(AsyncWebsocketConsumer):
    """Subclasses fill in `connect`, `receive` and `disconnect`.

    It has a loop of its own: the stock one takes a channel from the layer for each socket,
    and makes a task and a thread hop for each message.
    """

    async def __call__(
        self,
        scope: Event,
        receive: Callable[[], Awaitable[Event]],
        send: Callable[[Event], Awaitable[None]],
    ) -> None:
        self.scope = scope
        self.base_send = send
        self._unsent: deque[Event] | None = None
        await receive()
        try:
            await self._admit()
            await self.connect()
            while (event := await receive())["type"] == "websocket.receive":
                await self.receive(event.get("text"))
        except Refusal as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            await self._turn_away(refusal)
        except Exception:
            game_id = scope["url_route"]["kwargs"].get("game_id")
            logger.exception("game=%s a socket failed", game_id)
            await self.close(CLOSE_FAILED)
        finally:
            await self.disconnect(None)

    async def _turn_away(self, refusal: Refusal) -> None:
        if refusal.code != "rate_limited":
            await self.close()
            return
        # A refused handshake cannot say when to come back.
        await self.accept()
        await self.send(error_message(refusal, None))
        await self.close(CLOSE_TOO_FAST)

    def header(self, name: bytes) -> str:
        values = (value for key, value in self.scope["headers"] if key == name)
        return str(next(values, b""), "latin-1")

    async def _admit(self) -> None:
        origin, host = self.header(b"origin"), self.header(b"host")
        if not is_our_origin(origin, host):
            logger.warning(
                "Refused a socket: its origin %.200r is not this site (%.200r). "
                "If it should be, set SIXDOTS_PUBLIC_URL to it.",
                origin,
                host,
            )
            raise Refusal("not_allowed")
        if settings.RATE_LIMITS:
            address = limits.network_of((self.scope.get("client") or [""])[0])
            await asyncio.to_thread(limits.SOCKETS_PER_ADDRESS.spend, address)

    def deliver(self, text: str) -> None:
        self._queue({"type": "websocket.send", "text": text})

    def hang_up(self, code: int) -> None:
        """Closes the socket after the messages already queued."""
        self._queue({"type": "websocket.close", "code": code})

    def _queue(self, event: Event) -> None:
        if self._unsent is None:
            self._unsent = deque([event])
            spawn(self._send_queued(self._unsent))
        elif len(self._unsent) < _MAX_UNSENT:
            self._unsent.append(event)
        else:
            self._unsent[-1] = {"type": "websocket.close", "code": CLOSE_TOO_SLOW}

    async def _send_queued(self, unsent: deque[Event]) -> None:
        try:
            while unsent:
                await self.base_send(unsent.popleft())
        except Exception as failure:
            # Servers differ in what they raise for a socket that has just closed.
            logger.debug("Could not send to a socket: %r", failure)
        finally:
            self._unsent = None
