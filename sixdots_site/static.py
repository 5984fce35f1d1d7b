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
    source: bytes | Path
    """A path only for a library's file, of which few are ever asked for."""
    language: str | None = None


class StaticFiles:
    """It reads ours at the start: an upgrade may replace them under a process that still runs."""

    def __init__(self) -> None:
        self._files: dict[str, _File] = {}
        for name in JOINED:
            self._add(name, None)
        for finder in get_finders():
            for name, storage in finder.list(None):
                self._add(Path(name).as_posix(), Path(storage.path(name)))

    def _add(self, name: str, path: Path | None) -> None:
        """With no path for a file that `frontend.joining` makes."""
        source: bytes | Path
        if name.startswith("js/") and name.endswith(".js"):
            source = text_of(name).encode()
            for language, _name in settings.LANGUAGES:
                url = settings.STATIC_URL + in_language(name, language)
                self._files[url] = _File(name, source, language)
            return
        if path is None:
            source = text_of(name).encode()
        else:
            source = path.read_bytes() if path.is_relative_to(*settings.STATICFILES_DIRS) else path
        self._files.setdefault(settings.STATIC_URL + name, _File(name, source))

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
    if isinstance(file.source, Path):
        return file.source.read_bytes()
    return with_text(file.source.decode(), file.language).encode() if file.language else file.source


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
