"""Finds the visitor's own address and scheme, for requests and sockets alike."""

import logging
from functools import cache
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

_REDIRECTED_COOKIE = "sent-to-https"
_REDIRECTED_SECONDS = 60
_WRONG_SCHEME = (
    "The proxy sends X-Forwarded-Proto: http for requests that reached it by https, so this site "
    "would redirect them without end. If you run the server, make the proxy send "
    "X-Forwarded-Proto: https."
)


def as_visitor_sent_it(scope: dict[str, Any]) -> dict[str, Any]:
    """Believes forwarding headers only from a trusted proxy, and only their last value.

    The last is the one that the proxy wrote; anything before it came from the visitor.
    """
    is_https = settings.PUBLIC_URL.startswith("https://")
    if not (is_https or settings.TRUSTED_PROXIES) or not scope.get("client"):
        return scope
    peer, port = scope["client"]
    headers = dict(scope["headers"])
    address = _last(headers.get(b"x-forwarded-for", b""))
    if _is_trusted(peer):
        peer = address if _is_address(address) else peer
        scheme = _last(headers.get(b"x-forwarded-proto", b""))
        is_https = scheme == "https" if scheme else is_https
    elif address and not settings.TRUSTED_PROXIES:
        _warn_of_unknown_proxy()
    schemes = ("http", "https") if scope["type"] == "http" else ("ws", "wss")
    return {**scope, "client": (peer, port), "scheme": schemes[is_https]}


class RedirectLoopMiddleware(MiddlewareMixin):
    """Tells a visitor who came by HTTP from a proxy that calls every request HTTP.

    The redirect to HTTPS carries a secure cookie, which a browser sends back only over HTTPS.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if _is_said_to_be_http(request) and _REDIRECTED_COOKIE in request.COOKIES:
            logger.error(_WRONG_SCHEME)
            return HttpResponse(_WRONG_SCHEME, "text/plain; charset=utf-8", status=502)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _is_said_to_be_http(request):
            response.set_cookie(
                _REDIRECTED_COOKIE, "1", _REDIRECTED_SECONDS, secure=True, httponly=True
            )
            # A browser would loop through its cache, even after the proxy was put right.
            add_never_cache_headers(response)
        return response


def _is_said_to_be_http(request: HttpRequest) -> bool:
    return settings.SECURE_SSL_REDIRECT and not request.is_secure()


def _last(values: bytes) -> str:
    return values.rpartition(b",")[2].strip().decode("latin-1")


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _is_trusted(peer: str) -> bool:
    if not _is_address(peer):
        return False
    address = ip_address(peer)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.TRUSTED_PROXIES)


@cache
def _warn_of_unknown_proxy() -> None:
    logger.warning(
        "Requests come through a proxy, so all visitors share its rate limits. "
        "Set SIXDOTS_TRUSTED_PROXIES to the proxy's address."
    )
