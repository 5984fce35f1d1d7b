"""The mail server, and the sender of reset links."""

import re
from email.headerregistry import Address
from email.utils import parseaddr, unquote
from typing import Any

import environ

from sixdots_site.settings import reading
from sixdots_site.settings.identity import SITE_NAME

_IMPLICIT_TLS_PORT = 465


def _server() -> dict[str, Any]:
    url = reading.email_url() or "dummymail://"
    server: dict[str, Any] = environ.Env.email_url_config(url)
    if server["EMAIL_BACKEND"] != environ.Env.EMAIL_SCHEMES["smtp"]:
        return server
    if not server["EMAIL_HOST"]:
        reading.stop("EMAIL_URL names no host. Write it like smtp+tls://user:password@host:587")
    if server["EMAIL_PORT"] == _IMPLICIT_TLS_PORT:
        # django-environ reads smtps:// as STARTTLS, whose plain greeting this port never sends.
        server.update(EMAIL_USE_TLS=False, EMAIL_USE_SSL=True)
    return {**server, "EMAIL_BACKEND": "sixdots_site.smtp.EmailBackend"}


def _sender() -> str:
    """All that stands before `<` is the name, whatever commas or brackets it has."""
    typed = " ".join(reading.text("SIXDOTS_EMAIL_FROM").split())
    if not typed:
        name, address = SITE_NAME, "sixdots@localhost"
    elif named := re.fullmatch(r"([^<>]*?|\".*\") ?< ?([^<>]*?) ?>", typed):
        name, address = unquote(named[1]), named[2]
    else:
        name, address = parseaddr(typed) if typed.count("@") == 1 else ("", "")
    parts = re.fullmatch(r"([A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+)@([\w-]+(?:\.[\w-]+)*)", address)
    if not parts or re.search(r"[\x00-\x1f\ud800-\udfff]", typed):
        reading.stop(
            "SIXDOTS_EMAIL_FROM takes one email address, with or without a name. "
            "Write it like Oak School <sim@example.org>"
        )
    return str(Address(name, *parts.groups()))


CAN_SEND_MAIL = bool(reading.email_url())
DEFAULT_FROM_EMAIL = _sender()
EMAIL_TIMEOUT = 5
globals().update(_server())
