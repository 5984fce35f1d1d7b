"""Runs Django's views on a fixed pool of threads.

Django's own ASGI handler starts a thread and a database connection for each request, and
changes thread twice for each middleware. Here a request makes one hop, and the number of
database connections has a ceiling.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponseBadRequest
from django.http.response import HttpResponseBase

from game.common.refusal import Refusal
from game.site.api import refusal_response
from sixdots_site.static import Answer, StaticFiles

THREADS = 6

Event = Mapping[str, Any]


class PooledHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._pool = ThreadPoolExecutor(THREADS, "http")
        self._static = StaticFiles()

    async def __call__(
        self,
        scope: Event,
        receive: Callable[[], Awaitable[Event]],
        send: Callable[[Event], Awaitable[None]],
    ) -> None:
        body = b""
        while len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            event = await receive()
            if event["type"] == "http.disconnect":
                return
            body += event.get("body", b"")
            if not event.get("more_body"):
                break
        answer = self._static.answer(scope)
        if answer is None:
            loop = asyncio.get_running_loop()
            answer = await loop.run_in_executor(self._pool, self._answer, scope, body)
        status, headers, content = answer
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def _answer(self, scope: Event, body: bytes) -> Answer:
        signals.request_started.send(sender=type(self), scope=scope)
        response = self._respond(scope, body)
        try:
            content = response.getvalue()
        finally:
            response.close()
        if response.status_code != 304:
            response.headers.setdefault("Content-Length", str(len(content)))
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        headers = [
            (name.encode("ascii"), value.encode("latin-1"))
            for name, value in (*response.items(), *cookies)
        ]
        return response.status_code, headers, content

    def _respond(self, scope: Event, body: bytes) -> HttpResponseBase:
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return refusal_response(Refusal("too_large"))
        try:
            request = ASGIRequest(scope, BytesIO(body))
        except ValueError:
            return HttpResponseBadRequest()
        return self.get_response(request)
