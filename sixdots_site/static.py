"""Serves the static files from memory. docs/plumbing.md compares this with ServeStatic."""

import gzip
import mimetypes
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.http import HttpResponse

from frontend.joining import JOINED, text_of
from game.templatetags.assets import in_language
from sixdots_site.languages import with_text
from sixdots_site.other_versions import as_our_version, ask_another_process, cache_control

# The system's own table is not to be trusted with these: Windows may call a script plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_TEXT = (".css", ".js", ".svg")


class _File(NamedTuple):
    name: str
    path: Path | None
    """None for one that `frontend.joining` makes."""
    language: str | None = None


class StaticFiles:
    def __init__(self) -> None:
        self._files: dict[str, _File] = {}
        for name in JOINED:
            self._add(name, None)
        for finder in get_finders():
            for name, storage in finder.list(None):
                self._add(Path(name).as_posix(), Path(storage.path(name)))

    def _add(self, name: str, path: Path | None) -> None:
        if name.startswith("js/") and name.endswith(".js"):
            for language, _name in settings.LANGUAGES:
                url = settings.STATIC_URL + in_language(name, language)
                self._files[url] = _File(name, None, language)
        else:
            self._files.setdefault(settings.STATIC_URL + name, _File(name, path))

    def response(self, scope: Mapping[str, Any]) -> HttpResponse | None:
        path = scope["path"]
        if not path.startswith("/static/") or scope["method"] not in ("GET", "HEAD"):
            return None
        is_ours = path.startswith(settings.STATIC_URL)
        file = self._files.get(path if is_ours else as_our_version(path))
        if file is None:
            return None if is_ours else ask_another_process(scope)
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        return _prepare(file, takes_gzip and file.name.endswith(_TEXT), is_ours)


def _content(file: _File) -> bytes:
    if file.path:
        return file.path.read_bytes()
    text = text_of(file.name)
    return (with_text(text, file.language) if file.language else text).encode()


@cache
def _prepare(file: _File, compress: bool, is_ours: bool) -> HttpResponse:
    content, path = _content(file), Path(file.name)
    if compress:
        content = gzip.compress(content)
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    headers = {
        "Content-Length": len(content),
        "Cache-Control": cache_control(is_ours),
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if compress:
        headers["Content-Encoding"] = "gzip"
    return HttpResponse(content, kind, headers=headers)
