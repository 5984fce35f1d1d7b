"""Django's ASGI handler, with the views on a fixed pool of threads.

Unchanged, it starts a thread and a database connection for each request, and changes thread twice
for each middleware. docs/plumbing.md has the figures.
"""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponseBadRequest
from django.http.response import HttpResponseBase

from game.common.refusal import Refusal
from game.site.api import refusal_response
from sixdots_site.static import StaticFiles

THREADS = 6


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._pool = ThreadPoolExecutor(THREADS, "http")
        self._static = StaticFiles()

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
        if file := self._static.response(scope):
            await self.send_response(file, send)
        else:
            view = asyncio.get_running_loop().run_in_executor(
                self._pool, self._run_view, scope, body
            )
            await self.send_response(await view, send)

    def _run_view(self, scope: Mapping[str, Any], body: bytes) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        # Closing it checks this thread's database connection, and leaves the content to be sent.
        with closing(self._respond(scope, body)) as response:
            return response

    def _respond(self, scope: Mapping[str, Any], body: bytes) -> HttpResponseBase:
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return refusal_response(Refusal("too_large"))
        try:
            request = ASGIRequest(scope, BytesIO(body))
        except ValueError:
            return HttpResponseBadRequest()
        return self.get_response(request)
