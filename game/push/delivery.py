"""One request to a push service. It follows no redirect, uses no proxy and logs no address."""

import hashlib
import logging
import ssl
import time
from contextlib import closing
from email.utils import parseaddr
from functools import cache, lru_cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

from game.models import PushSubscription
from game.push.keys import public_key

logger = logging.getLogger(__name__)

TIME_OUT_SECONDS = 10

_SIGNATURE_SECONDS = 12 * 3600


class Letter(NamedTuple):
    to: PushSubscription
    private_key: str
    message: dict[str, str]
    is_urgent: bool
    keep_seconds: int


class Outcome(NamedTuple):
    result: Literal["sent", "gone", "refused", "failed"]
    """Only what failed is tried again."""
    wait_seconds: int = 0


def _contact() -> str:
    """For a service to write to. Apple refuses one at localhost."""
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    return "sixdots@example.org" if address.endswith("@localhost") else address


@lru_cache(maxsize=1)
def _encrypter(private_key: str) -> Any:
    # Imported here, so that a site on which nobody has subscribed never loads it.
    from webpush import WebPush

    public = public_key(private_key, Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    return WebPush(private_key.encode(), public, _contact())


@lru_cache(maxsize=100)
def _authorization(private_key: str, origin: str, _hour: int) -> str:
    """Apple asks for no more than one an hour. Given a URL, the library would drop its port."""
    scheme, host = origin.split("://")
    audience, vapid = SimpleNamespace(scheme=scheme, host=host), _encrypter(private_key).vapid
    return str(vapid.get_authorization_header(audience, _contact(), _SIGNATURE_SECONDS))


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _connection(origin: str) -> HTTPConnection:
    scheme, host = origin.split("://")
    if scheme == "http":
        return HTTPConnection(host, timeout=TIME_OUT_SECONDS)
    return HTTPSConnection(host, timeout=TIME_OUT_SECONDS, context=_tls())


def _sealed(letter: Letter) -> tuple[bytes, dict[str, str]]:
    from webpush import WebPushSubscription

    to = letter.to
    address = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    subscription = WebPushSubscription.model_validate(address)
    sealed = _encrypter(letter.private_key).get(letter.message, subscription)
    return sealed.encrypted, {
        **sealed.headers,
        "authorization": _authorization(letter.private_key, to.origin, int(time.time()) // 3600),
        "content-type": "application/octet-stream",
        "ttl": str(letter.keep_seconds),
        "urgency": "high" if letter.is_urgent else "normal",
        # It replaces what the service still holds of this game, without showing who plays whom.
        "topic": hashlib.sha256(f"{to.auth} {letter.message['tag']}".encode()).hexdigest()[:32],
    }


def deliver(letter: Letter) -> Outcome:
    origin, (body, headers) = letter.to.origin, _sealed(letter)
    try:
        with closing(_connection(origin)) as connection:
            connection.request("POST", letter.to.endpoint.removeprefix(origin), body, headers)
            response = connection.getresponse()
            status, wait = response.status, response.getheader("Retry-After", "")
    except (OSError, HTTPException) as failure:
        logger.warning("Could not reach the push service %s: %s", origin, type(failure).__name__)
        return Outcome("failed")
    if 200 <= status < 300:
        return Outcome("sent")
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Outcome("gone")
    logger.warning("The push service %s answered %d", origin, status)
    if status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS):
        return Outcome("failed", int(wait[:9]) if wait.isdecimal() else 0)
    return Outcome("refused")
