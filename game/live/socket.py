"""What every socket has: the origin check, its language, limits, and sending that never waits."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from game import limits
from game.common import metrics
from game.common.addresses import is_our_origin
from game.common.headers import request_with
from game.common.refusal import Refusal
from game.common.shared_limits import spend_shared
from game.live.hub import Hub
from game.live.loop import spawn
from game.live.wire import encode, error_message
from game.models.token import digest_in

logger = logging.getLogger(__name__)

Event = dict[str, Any]

CLOSE_LOGGED_OUT = 4401
DENIAL_RESPONSE = "websocket.http.response"
"""The ASGI extension by which a refused handshake can say why."""
SEND_AT_ONCE = "sixdots.send_at_once"
"""The extension of `serve` by which a text is sent without a task of its own."""
CLOSE_GONE = 4404
CLOSE_TOO_SLOW = 4408
CLOSE_TOO_FAST = 4429
CLOSE_FAILED = 4500
_MAX_UNSENT = 1_000
_FLOOD = 5_000
"""A socket is closed once this many more of its messages were over the limit than within it."""


class SiteSocket(AsyncWebsocketConsumer):
    """Subclasses fill in `connect`, `handle` and `disconnect`.

    It has a loop of its own: the stock one takes a channel from the layer for each socket,
    and makes a task and a thread hop for each message.
    """

    is_hidden = False

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.allowance = limits.Allowance(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        self.about: str | None = None
        """The type of the message being handled, once that is known."""
        self._excess = 0

    async def __call__(
        self,
        scope: Event,
        receive: Callable[[], Awaitable[Event]],
        send: Callable[[Event], Awaitable[None]],
    ) -> None:
        self.scope = scope
        self.base_send = send
        self._unsent: deque[Event] | None = None
        self._extensions = scope.get("extensions") or {}
        await receive()
        try:
            await self._open()
            while (event := await receive())["type"] == "websocket.receive":
                await self.receive(event.get("text"))
        except Refusal as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            await self._turn_away(refusal)
        except Exception:
            logger.exception("game=%s a socket failed", self.game_id)
            await self.close(CLOSE_FAILED)
        finally:
            self.hub.token_sockets.forget(self)
            await self.disconnect(None)

    async def _open(self) -> None:
        """Apart from the loop of messages, which would keep the handshake for as long as it ran."""
        handshake = self.handshake()
        # Each socket runs in a task of its own, so this holds for it alone.
        translation.activate(translation.get_language_from_request(handshake))
        digest = digest_in(handshake.META.get("HTTP_AUTHORIZATION", ""))
        await self._admit(handshake, digest)
        await self.connect()
        if digest:
            self.hub.token_sockets.watch(self, digest)

    @property
    def game_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"].get("game_id", ""))

    async def handle(self, text: str | None) -> None:
        """A refusal that it raises is sent to the client."""
        raise NotImplementedError

    async def receive(self, text: str | None) -> None:
        self.about = None
        try:
            self._excess += 1
            self.allowance.spend()
            self._excess = max(0, self._excess - 2)
            await self.handle(text)
        except Refusal as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            if self._excess < _FLOOD:
                self.deliver(error_message(refusal, self.about))
            elif self._excess == _FLOOD:
                logger.warning("game=%s closed a socket that floods", self.game_id)
                self.hang_up(CLOSE_TOO_FAST)

    def handshake(self) -> HttpRequest:
        """The handshake as a request, so that sockets and views read who is asking alike."""
        return request_with(self.scope["headers"], self.scope.get("client"))

    async def _turn_away(self, refusal: Refusal) -> None:
        if refusal.code == "rate_limited":
            # A browser cannot read a refused handshake, and it has to learn when to come back.
            await self.accept()
            await self.send(error_message(refusal, None))
            await self.close(CLOSE_TOO_FAST)
        elif DENIAL_RESPONSE in self._extensions:
            status = 401 if refusal.code == "bad_token" else 403
            headers = [(b"content-type", b"application/json")]
            start = {"type": f"{DENIAL_RESPONSE}.start", "status": status, "headers": headers}
            body = encode({"error": refusal.as_json()}).encode()
            await self.base_send(start)
            await self.base_send({"type": f"{DENIAL_RESPONSE}.body", "body": body})
        else:
            await self.close()

    async def _admit(self, handshake: HttpRequest, digest: str | None) -> None:
        """Another site's page cannot add a token to a handshake, so one needs no origin."""
        origin, host = (handshake.META.get(name, "") for name in ("HTTP_ORIGIN", "HTTP_HOST"))
        if not digest and not is_our_origin(origin, host):
            logger.warning(
                "Refused a socket: its origin %.200r is not this site (%.200r). "
                "If it should be, set SIXDOTS_PUBLIC_URL to it.",
                origin,
                host,
            )
            message = _(
                "A socket needs an “Origin” header that names this site, with its port, "
                "or else the header “Authorization: Bearer TOKEN”."
            )
            raise Refusal("not_allowed", message)
        charge = (handshake, limits.SOCKETS_PER_BROWSER, limits.SOCKETS_PER_ADDRESS)
        if settings.RATE_LIMITS and settings.REDIS_URL:
            await asyncio.to_thread(spend_shared, *charge)
        else:
            # Counting in memory takes less time than changing thread.
            spend_shared(*charge)
        if digest:
            await self.hub.token_sockets.admit(digest)

    def shut_out(self, why: Refusal) -> None:
        self.deliver(error_message(why, None))
        self.hang_up(CLOSE_LOGGED_OUT)

    def deliver(self, text: str) -> None:
        """Never raises, since the rest of a broadcast would be skipped."""
        if self._unsent is None and (at_once := self._extensions.get(SEND_AT_ONCE)):
            try:
                at_once["send"](text)
            except Exception:
                logger.exception("game=%s a socket failed", self.game_id)
                self.hang_up(CLOSE_FAILED)
        else:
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
