"""Serves the static files from memory. docs/plumbing.md compares this with ServeStatic."""

import gzip
import mimetypes
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.http import HttpResponse

# The system's own table is not to be trusted with these: Windows may call a script plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_TEXT = (".css", ".js", ".svg")


class StaticFiles:
    def __init__(self) -> None:
        self._paths: dict[str, Path] = {}
        for finder in get_finders():
            for name, storage in finder.list(None):
                url = settings.STATIC_URL + Path(name).as_posix()
                self._paths.setdefault(url, Path(storage.path(name)))

    def response(self, scope: Mapping[str, Any]) -> HttpResponse | None:
        path = self._paths.get(scope["path"])
        if path is None or scope["method"] not in ("GET", "HEAD"):
            return None
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        return _prepare(path, takes_gzip and path.suffix in _TEXT)


@cache
def _prepare(path: Path, compress: bool) -> HttpResponse:
    content = gzip.compress(path.read_bytes()) if compress else path.read_bytes()
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    headers = {
        "Content-Length": len(content),
        "Cache-Control": "max-age=31536000, immutable",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if compress:
        headers["Content-Encoding"] = "gzip"
    return HttpResponse(content, kind, headers=headers)
