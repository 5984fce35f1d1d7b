"""One HTTP request, and its refusal before it reaches Django."""

import asyncio
import json
import logging
from io import BytesIO
from typing import Any

from daphne import http_protocol
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from sixdots_site.capacity import Capacity

logger = logging.getLogger(__name__)

_LINGER_SECONDS = 2
_TRY_AGAIN_SECONDS = 5
_JSON = "Content-Type: application/json"
_UNUSED_HEADERS = (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol")
"""Daphne fails on either if it is not ASCII, and the first lets a visitor move the site's root."""


class BoundedRequest(http_protocol.WebRequest):
    """Refused if the server is full, or as soon as its body is known to be too large."""

    _is_refused = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Django parses forms; Twisted would do so first, on the event loop.
        super().__init__(*arguments, **{**options, "parsePOSTFormSubmission": False})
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
        self.transport.note_request_whole()
        for name in _UNUSED_HEADERS:
            self.requestHeaders.removeHeader(name)
        is_upgrade = (self.getHeader(b"Upgrade") or b"").lower() == b"websocket"
        if not (self._is_refused or self._capacity.may_serve(self.transport, is_upgrade)):
            with translation.override(self._language()):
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
            with translation.override(self._language()):
                self._refuse("413 Content Too Large", _as_json(Refusal("too_large")), _JSON)

    def _language(self) -> str:
        cookies, accepted = (
            (self.getHeader(name) or b"").decode("latin-1")
            for name in (b"Cookie", b"Accept-Language")
        )
        request = HttpRequest()
        request.COOKIES = parse_cookie(cookies)
        request.META["HTTP_ACCEPT_LANGUAGE"] = accepted
        return translation.get_language_from_request(request)

    def _refuse(self, status: str, body: str, *headers: str) -> None:
        self._is_refused = True
        length = f"Content-Length: {len(body.encode())}"
        lines = (f"HTTP/1.1 {status}", "Connection: close", length, *headers, "", body)
        self.transport.write("\r\n".join(lines).encode())
        # Closing at once would reset the connection before a client still sending reads this.
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)


def _as_json(refusal: Refusal) -> str:
    return json.dumps({"error": refusal.as_json()})
