"""Finds the visitor's own address and scheme, for requests and sockets alike."""

import logging
from functools import cache
from ipaddress import ip_address
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)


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
