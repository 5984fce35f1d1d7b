"""HTTP requests, and their refusal before they reach Django.

Every refusal is an answer. A proxy takes a connection that merely closes for a failed server.
"""
# mypy: allow-untyped-calls

import asyncio
import json
import logging
from http import HTTPStatus
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from twisted.web.http import HTTPChannel

from game.common.headers import request_with
from game.common.refusal import Refusal
from sixdots_site.capacity import Capacity

logger = logging.getLogger(__name__)

REQUEST_SECONDS = 30

_LINGER_SECONDS = 2
_TRY_AGAIN_SECONDS = 5
_UNUSED_HEADERS = (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol")
"""Daphne fails on either if it is not ASCII, and the first lets a visitor move the site's root."""
_REFUSALS = {
    408: ("bad_request", _("That request took too long to arrive. Try again.")),
    413: ("too_large", _("That request is too large. Send less.")),
    414: ("too_large", _("That address is too long. Check the link.")),
    431: ("too_large", _("Your browser sent too much. Clear this site’s cookies and try again.")),
    503: ("unavailable", _("%(site)s is full right now. Try again in a few seconds.")),
}


class BoundedRequest(WebRequest):
    """Refused if the server is full, or as soon as its body is known to be too large."""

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
        self.content.write(data)
        self._refuse_above_limit(self.content.tell())

    def _refuse_above_limit(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.channel.refuse(413)

    def process(self) -> None:
        for name in _UNUSED_HEADERS:
            self.requestHeaders.removeHeader(name)
        is_upgrade = (self.getHeader(b"Upgrade") or b"").lower() == b"websocket"
        if not (self.channel.is_refused or self._capacity.may_serve(self.transport, is_upgrade)):
            logger.warning(
                "Turning visitors away: this system lets one process serve %d connections",
                self._capacity.most_served,
            )
            self.channel.refuse(503)
        if self.channel.is_refused:
            self.transport.loseConnection()
        else:
            super().process()


class BoundedChannel(HTTPChannel):
    """Reads one connection's requests, within limits on their heads and on the time they take."""

    transport: Any
    is_refused = False
    _is_request_whole = False
    _first_line = b""
    _deadline: asyncio.TimerHandle | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        # Daphne has just put its own class here.
        self.requestFactory = BoundedRequest

    def dataReceived(self, data: bytes) -> None:
        """Times a request from its first byte. Twisted times only the gaps between bytes."""
        if self.is_refused:
            return
        self._is_request_whole = False
        super().dataReceived(data)
        if not (self._is_request_whole or self._deadline):
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(REQUEST_SECONDS, self.refuse, 408)

    def lineReceived(self, line: bytes) -> None:
        # Twisted has counted neither this line nor the one before.
        size, count = self._receivedHeaderSize + len(line), self._receivedHeaderCount + 2
        if self.is_refused or size > self.totalHeadersSize or count > self.maxHeaders:
            self.lineLengthExceeded(line)
            return
        if not self.requests:
            self._first_line = line
        super().lineReceived(line)

    def lineLengthExceeded(self, line: bytes) -> None:
        if not self.requests:
            self._first_line = line
        elif not self.is_refused and (unread := self._HTTPChannel__header):  # type: ignore[attr-defined]
            # Twisted reads a header only when the next has come, and this may name the language.
            self.headerReceived(unread)
        self.refuse(431 if self.requests else 414)

    def allContentReceived(self) -> None:
        self._stop_timing()
        super().allContentReceived()

    def connectionLost(self, reason: Any = None) -> None:
        self._stop_timing()
        super().connectionLost(reason)

    def _stop_timing(self) -> None:
        self._is_request_whole = True
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def refuse(self, status: int) -> None:
        """Answers at once, and ignores whatever else the connection brings."""
        if self.is_refused:
            return
        self.is_refused = True
        is_for_api = self._first_line.partition(b" ")[2].startswith(b"/api/")
        with translation.override(self._language()):
            self.transport.write(_refusal(status, is_for_api))
        # Closing at once would reset the connection before a client still sending reads this.
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)

    def _language(self) -> str:
        so_far = self.requests[-1].getAllHeaders() if self.requests else {}
        return translation.get_language_from_request(request_with(so_far.items()))


def _refusal(status: int, is_for_api: bool) -> bytes:
    """Plain text for a person, since a page's styles would be refused too."""
    code, sentence = _REFUSALS[status]
    body, kind = sentence % {"site": settings.SITE_NAME}, "text/plain; charset=utf-8"
    details = {"retry_after": _TRY_AGAIN_SECONDS} if status == 503 else {}
    if is_for_api:
        body = json.dumps({"error": Refusal(code, body, **details).as_json()})
        kind = "application/json"
    lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", "Connection: close"]
    lines += [f"Content-Type: {kind}", f"Content-Length: {len(body.encode())}"]
    if details:
        lines += [f"{name}: {_TRY_AGAIN_SECONDS}" for name in ("Retry-After", "Refresh")]
    return "\r\n".join([*lines, "", body]).encode()
