"""The service worker's script."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from frontend.bundling import SOURCES

# Read at the start: an upgrade may replace them under a process that still runs.
_SCRIPTS = "".join(path.read_text("utf-8") for path in sorted(SOURCES.glob("js/worker/*.js")))


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    script = f"const worker = self;\n{_SCRIPTS}"
    headers = {"Cache-Control": "no-cache"}
    return HttpResponse(script, "text/javascript; charset=utf-8", headers=headers)
