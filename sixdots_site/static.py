"""Serves the static files from memory. docs/contributors/plumbing.md says why."""

import gzip
import mimetypes
import re
from collections import ChainMap
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from django.http import HttpResponse, HttpResponseRedirect

from frontend.bundling import read_files
from game.templatetags.assets import TEXT_FUNCTIONS, in_language
from sixdots_site.languages import text_for, text_functions

# The system's own table is not to be trusted with these: Windows may call a script plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_COMPRESSED = (".css", ".js", ".svg")
_ANY_VERSION = re.compile(r"/static/[0-9a-f]{10}/")
_NEXT_TRY = {b"": 1} | {b"try=%d" % number: number + 1 for number in range(1, 8)}


class _File(NamedTuple):
    name: str
    content: bytes | Path
    """A path only for a library's file, of which few are ever asked for."""
    language: str | None = None
    modules: tuple[bytes, ...] = ()
    """A script's sources, which say what text it needs."""


class StaticFiles:
    """It reads ours at the start: an upgrade may replace them under a process that still runs."""

    def __init__(self) -> None:
        self._files: dict[str, _File] = {}
        self._add_script(_File(TEXT_FUNCTIONS, b""))
        folders = list(map(read_files, settings.STATICFILES_DIRS))
        bundled = settings.BUNDLE_MANIFEST["sources"] if settings.BUNDLE_MANIFEST else {}
        for name, content in ChainMap(*folders).items():
            if name.startswith("js/"):
                modules = tuple(folders[-1][each] for each in bundled.get(name, [name]))
                self._add_script(_File(name, content, modules=modules))
            else:
                self._files[settings.STATIC_URL + name] = _File(name, content)
        for found, storage in AppDirectoriesFinder().list(None):
            name, path = Path(found).as_posix(), Path(storage.location, found)
            self._files.setdefault(settings.STATIC_URL + name, _File(name, path))

    def _add_script(self, script: _File) -> None:
        for language, _name in settings.LANGUAGES:
            url = settings.STATIC_URL + in_language(script.name, language)
            self._files[url] = _File(script.name, script.content, language, script.modules)

    def response(self, scope: Mapping[str, Any]) -> HttpResponse | None:
        path = scope["path"]
        if not _ANY_VERSION.match(path) or scope["method"] not in ("GET", "HEAD"):
            return None
        if not path.startswith(settings.STATIC_URL):
            return _ask_another_process(scope["query_string"])
        if path not in self._files:
            return None
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        return _prepare(self._files[path], takes_gzip and path.endswith(_COMPRESSED))


def _ask_another_process(query: bytes) -> HttpResponse | None:
    """While processes are upgraded one at a time, the proxy gives each try to the next one."""
    if query not in _NEXT_TRY:
        return None
    return HttpResponseRedirect(f"?try={_NEXT_TRY[query]}", headers={"Cache-Control": "no-store"})


def _content(file: _File) -> bytes:
    if isinstance(file.content, Path):
        return file.content.read_bytes()
    if file.language is None:
        return file.content
    if file.name == TEXT_FUNCTIONS:
        return text_functions(file.language)
    return text_for(b"".join(file.modules).decode(), file.language).encode() + file.content


@cache
def _prepare(file: _File, compress: bool) -> HttpResponse:
    content, path = _content(file), Path(file.name)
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
