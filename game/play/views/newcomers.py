"""The first page is the same for all who bring no cookie, so a crowd needs it rendered once."""

from collections.abc import Callable
from uuid import uuid4

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.translation import get_language

from game.common.addresses import site_url

_TOKEN_MARK = uuid4().hex


def is_newcomer(request: HttpRequest) -> bool:
    return not (request.COOKIES or request.GET or settings.DEBUG)


def page_for_newcomers(request: HttpRequest, render: Callable[..., HttpResponse]) -> HttpResponse:
    """`render` takes more context. Each visitor still gets a CSRF token of their own."""
    key = f"{get_language()}:{site_url(request)[:200]}"
    page: HttpResponse | None = caches["pages"].get(key)
    if page is None:
        page = render(csrf_token=_TOKEN_MARK)
        caches["pages"].set(key, page)
    page.content = page.content.replace(_TOKEN_MARK.encode(), get_token(request).encode())
    return page
