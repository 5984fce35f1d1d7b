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

from game.templatetags.assets import in_language
from sixdots_site.languages import with_text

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
        self._files: dict[str, tuple[Path, str | None]] = {}
        for finder in get_finders():
            for name, storage in finder.list(None):
                self._add(Path(name).as_posix(), Path(storage.path(name)))

    def _add(self, name: str, path: Path) -> None:
        self._files.setdefault(settings.STATIC_URL + name, (path, None))
        for language, _name in settings.LANGUAGES if name.startswith("js/") else ():
            url = settings.STATIC_URL + in_language(name, language)
            self._files.setdefault(url, (path, language))

    def response(self, scope: Mapping[str, Any]) -> HttpResponse | None:
        path, language = self._files.get(scope["path"], (None, None))
        if path is None or scope["method"] not in ("GET", "HEAD"):
            return None
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        return _prepare(path, language, takes_gzip and path.suffix in _TEXT)


@cache
def _prepare(path: Path, language: str | None, compress: bool) -> HttpResponse:
    content = path.read_bytes()
    if language:
        content = with_text(content.decode(), language).encode()
    if compress:
        content = gzip.compress(content)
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
