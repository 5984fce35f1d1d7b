"""Lets a request wait for work that goes on elsewhere, without holding a thread."""

from concurrent.futures import Future
from typing import Any, NamedTuple

from django.http import HttpRequest

AWAITED = "sixdots.awaited"
"""Where in the request's scope the handler finds an `Awaited`."""

PROGRAM_WAITS_SECONDS = 60
PAGE_WAITS_SECONDS = 1
"""Enough to read what was worked out before. After that, a page says what it is waiting for."""


class Awaited(NamedTuple):
    work: Future[Any]
    seconds: float


def answer_again_after(request: HttpRequest, work: Future[Any]) -> None:
    """If the work ends in time, the view runs once more. If not, its present answer is sent.

    So the view must not have changed anything yet.
    """
    is_impatient = "respond-async" in request.headers.get("Prefer", "")
    is_program = request.path.startswith("/api/") and not is_impatient
    seconds = PROGRAM_WAITS_SECONDS if is_program else PAGE_WAITS_SECONDS
    getattr(request, "scope", {})[AWAITED] = Awaited(work, seconds)
