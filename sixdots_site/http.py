"""Django's ASGI handler, with quick views on a fixed pool of threads and slow ones in queues.

Unchanged, it starts a thread and a database connection for each request, and changes thread twice
for each middleware. docs/contributors/plumbing.md has the figures.
"""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from io import BytesIO
from typing import Any, get_args

from django.conf import settings
from django.core import signals
from django.core.exceptions import TooManyFieldsSent
from django.core.handlers.asgi import ASGIHandler, ASGIRequest, get_script_prefix
from django.http import HttpResponseBadRequest
from django.http.response import HttpResponseBase
from django.utils import translation

from game.common.answer_later import AWAITED, Awaited
from game.common.refusal import Refusal
from game.common.slow_queue import QueueFull, QueueName, SlowQueue
from game.limits import network_of
from game.site.api import refusal_response
from game.site.errors import busy_refusal
from sixdots_site.first_page import SharedFirstPage, is_newcomer
from sixdots_site.middleware import TURNED_AWAY
from sixdots_site.slow_routes import queue_for
from sixdots_site.static import StaticFiles

THREADS = 6


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._pool = ThreadPoolExecutor(THREADS, "http")
        self._queues = {name: SlowQueue(name) for name in get_args(QueueName)}
        self._refusals = SlowQueue("refusals")
        self._static = StaticFiles()
        self._first_page = SharedFirstPage()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Django's `read_body` would copy a body of any size to disk.
        body = b""
        while len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            event = await receive()
            if event["type"] == "http.disconnect":
                return
            body += event.get("body", b"")
            if not event.get("more_body"):
                break
        response: HttpResponseBase | None = self._static.response(scope)
        if response is None:
            response = await self._answer(scope, body, receive)
        if response is not None and (awaited := scope.get(AWAITED)):
            response = await self._answer_again(awaited, response, scope, body, receive)
        if response is not None:
            await self.send_response(response, send)

    async def _answer(
        self, scope: Mapping[str, Any], body: bytes, receive: Any
    ) -> HttpResponseBase | None:
        if not body and is_newcomer(scope):
            return await self._first_page.response(scope, partial(self._answer_now, scope, body))
        name = queue_for(scope["method"], scope["path"].removeprefix(get_script_prefix(scope)))
        if name is None or len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return await self._answer_now(scope, body)
        return await self._answer_in_turn(self._queues[name], scope, body, receive)

    async def _answer_again(
        self,
        awaited: Awaited,
        too_soon: HttpResponseBase,
        scope: Mapping[str, Any],
        body: bytes,
        receive: Any,
    ) -> HttpResponseBase | None:
        """None if the asker goes first."""
        work, gone = asyncio.wrap_future(awaited.work), asyncio.ensure_future(receive())
        try:
            done, _ = await asyncio.wait(
                (work, gone), timeout=awaited.seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            work.cancel()
            gone.cancel()
        if gone in done:
            return None
        return await self._answer(scope, body, receive) if done else too_soon

    def _answer_now(
        self, scope: Mapping[str, Any], body: bytes
    ) -> asyncio.Future[HttpResponseBase]:
        return asyncio.get_running_loop().run_in_executor(self._pool, self._run_view, scope, body)

    async def _answer_in_turn(
        self, queue: SlowQueue, scope: Mapping[str, Any], body: bytes, receive: Any
    ) -> HttpResponseBase | None:
        """None if the asker goes first."""
        headers = dict(scope["headers"])
        answer: asyncio.Future[HttpResponseBase] = queue.submit(
            partial(self._run_view, scope, body),
            network_of(scope["client"][0] if scope.get("client") else ""),
            headers.get(b"authorization", b"") + headers.get(b"cookie", b""),
        )
        # Once the body is read, the only event left is the disconnection.
        gone = asyncio.ensure_future(receive())
        try:
            await asyncio.wait((answer, gone), return_when=asyncio.FIRST_COMPLETED)
            return answer.result() if answer.done() else None
        except QueueFull:
            if gone.done():
                return None
        finally:
            answer.cancel()
            gone.cancel()
        if queue is self._refusals:
            return refusal_response(busy_refusal())
        # Wording a refusal costs as much as a page, so a flood of them must keep off the pool too.
        return await self._answer_in_turn(
            self._refusals, {**scope, TURNED_AWAY: True}, body, receive
        )

    def _run_view(self, scope: Mapping[str, Any], body: bytes) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        # Closing it checks this thread's database connection, and leaves the content to be sent.
        with closing(self._respond(scope, body)) as response:
            return response

    def _respond(self, scope: Mapping[str, Any], body: bytes) -> HttpResponseBase:
        try:
            request = ASGIRequest(scope, BytesIO(body))
        except (ValueError, TooManyFieldsSent):
            return HttpResponseBadRequest()
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            with translation.override(translation.get_language_from_request(request)):
                return refusal_response(Refusal("too_large"))
        return self.get_response(request)
