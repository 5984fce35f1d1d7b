"""Limits that a whole address shares, of which one browser may use only a part."""

import zlib

from django.conf import settings
from django.http import HttpRequest

from game import limits


def network_of(request: HttpRequest) -> str:
    return limits.network_of(request.META.get("REMOTE_ADDR", ""))


def browser_of(request: HttpRequest, network: str) -> str:
    """Told from others at its address by its token, its login or else its CSRF cookie.

    Checking them would cost a query and gain nothing, since anyone may come with no login.
    """
    cookies = request.COOKIES
    login = cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(settings.CSRF_COOKIE_NAME)
    # With the cookie, since a proxy's password is the same header for everyone behind it.
    mark = (request.META.get("HTTP_AUTHORIZATION", ""), login)
    return f"{zlib.crc32(ascii(mark).encode())}@{network}"


def spend_shared(request: HttpRequest, own: limits.Limit, shared: limits.Limit) -> None:
    """What the browser's own limit refuses costs its address nothing."""
    if settings.RATE_LIMITS:
        network = network_of(request)
        own.spend(browser_of(request, network))
        shared.spend(network)


def spend_poll(request: HttpRequest) -> None:
    spend_shared(request, limits.POLLS_PER_BROWSER, limits.POLLS_PER_ADDRESS)
