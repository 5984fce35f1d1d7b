"""Measures every text in a request before anything works on it.

Composing a text's accents takes time that grows with the square of its length, and stops every
thread meanwhile. So these ceilings come first. They lie well above each field's own limit, which is
checked once the text is trimmed and composed. A socket's messages are too short to need them.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.groups.register.table import LONGEST_REGISTER
from game.names.rules import too_long_message
from game.site.api import refusal_response
from game.site.errors import refusal_page

LONGEST_NAME = 400
LONGEST_TEXT = 2_048

_NAMES = ("name", "username", "login", "opponent", "pupil", "old", "new")
_CEILINGS = {
    **dict.fromkeys(_NAMES, LONGEST_NAME),
    # A moderator's words for the site's own pages.
    "text": 20_000,
    # A register. Its reader cuts each cell short before it composes any.
    "pupils": LONGEST_REGISTER,
    # The page to go on to, which is passed over if it is too long.
    "next": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
}


class TextLimitsMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        is_api = request.path.startswith("/api/")
        for field, text in _texts_in(request, is_api):
            if len(text) > _CEILINGS.get(field, LONGEST_TEXT):
                return (refusal_response if is_api else refusal_page)(_refusal(field))
        return None


def _texts_in(request: HttpRequest, is_api: bool) -> Iterator[tuple[str, str]]:
    fields: list[tuple[str, Any]] = [*request.GET.lists()]
    if is_api and len(request.body) > LONGEST_NAME:
        # The API has its own answer to a body that is not JSON.
        with suppress(ValueError, RecursionError):
            fields.append(("", json.loads(request.body)))
    fields += request.POST.lists()
    while fields:
        field, value = fields.pop()
        if isinstance(value, str):
            yield field, value
        elif isinstance(value, dict):
            fields += value.items()
        elif isinstance(value, list):
            fields += ((field, each) for each in value)


def _refusal(field: str) -> Refusal:
    if field in _NAMES:
        return Refusal("bad_name", too_long_message())
    return Refusal("bad_request", _("That text is far too long. Go back and shorten it."))
