"""The first page is the same for all who bring no cookie, so a crowd needs it made only once."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Hashable, Mapping
from copy import copy
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.http.response import HttpResponseBase

from game.moderation.site_texts import notice_board

_KEPT_SECONDS = 5
_VARIES_WITH = (b"host", b"accept-language", b"accept-encoding")


def is_newcomer(scope: Mapping[str, Any]) -> bool:
    is_first_page = (scope["method"], scope["path"], scope["query_string"]) == ("GET", "/", b"")
    return is_first_page and not (settings.DEBUG or b"cookie" in dict(scope["headers"]))


class SharedFirstPage:
    """Use it from the event loop only."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, HttpResponseBase] = {}

    async def response(
        self, scope: Mapping[str, Any], make: Callable[[], Awaitable[HttpResponseBase]]
    ) -> HttpResponseBase:
        notice = notice_board.notice
        headers = (header for header in scope["headers"] if header[0] in _VARIES_WITH)
        key = (scope.get("scheme"), notice and notice.ruling_number, *headers)
        if key in self._kept:
            return _with_own_token(self._kept[key])
        page = await make()
        if page.status_code == 200:
            self._kept[key] = page
            asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._kept.pop, key, None)
        return page


def _with_own_token(page: HttpResponseBase) -> HttpResponseBase:
    """The CSRF token is only in its cookie: the page has no form that holds one."""
    name, own = settings.CSRF_COOKIE_NAME, copy(page)
    own.cookies = SimpleCookie({name: page.cookies[name].copy()})
    own.cookies[name] = secrets.token_hex(16)
    return own
