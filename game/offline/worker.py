"""The service worker's script. It holds the shell's pages, so it changes whenever they do."""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from frontend.bundling import SOURCES
from game.offline.shell import shell_in

# Read at the start: an upgrade may replace them under a process that still runs.
_SCRIPTS = "".join(path.read_text("utf-8") for path in sorted(SOURCES.glob("js/worker/*.js")))


@cache
def _script(language: str, has_shell: bool) -> tuple[str, str]:
    """Its version and its text."""
    shell = json.dumps(shell_in(language) if has_shell else None, ensure_ascii=False)
    version = hashlib.sha256((shell + _SCRIPTS).encode()).hexdigest()[:16]
    declarations = f'const worker = self;\nconst VERSION = "{version}";\nconst SHELL = {shell};\n'
    return version, declarations + _SCRIPTS


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser asks for it again after each page, and nearly always hears that it is unchanged."""
    language = request.GET.get("language", settings.LANGUAGE_CODE)
    if language not in dict(settings.LANGUAGES):
        raise Http404
    version, script = _script(language, settings.OFFLINE)
    headers = {"Cache-Control": "no-cache", "ETag": f'"{version}"'}
    response = HttpResponse(script, "text/javascript; charset=utf-8", headers=headers)
    return get_conditional_response(request, headers["ETag"], response=response) or response
