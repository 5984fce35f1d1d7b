"""Files for a page that another version made, as when processes are upgraded one at a time.

Such a page gets this version's file of that name, and the browser is told not to keep it.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

_VERSIONED = re.compile(r"^/static/[0-9a-f]{10}/")
_NEXT_TRY = {b"": 1} | {b"try=%d" % number: number + 1 for number in range(1, 8)}


def cache_control(is_ours: bool) -> str:
    return "max-age=31536000, immutable" if is_ours else "no-store"


def as_our_version(path: str) -> str:
    return _VERSIONED.sub(settings.STATIC_URL, path)


def ask_another_process(scope: Mapping[str, Any]) -> HttpResponse | None:
    """For a file that this version lacks. The proxy gives each try to the next process."""
    number = _NEXT_TRY.get(scope["query_string"])
    if number is None or not _VERSIONED.match(scope["path"]):
        return None
    return HttpResponseRedirect(f"?try={number}", headers={"Cache-Control": "no-store"})


def for_any_version(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    def versioned(request: HttpRequest, version: str, **parts: str) -> HttpResponse:
        response: HttpResponse = view(request, **parts)
        response["Cache-Control"] = cache_control(version == settings.ASSETS_VERSION)
        return response

    return versioned
