"""The mail server, and the sender's address."""

import re
from email.headerregistry import Address
from email.utils import parseaddr, unquote
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import environ

from sixdots_site.settings import reading
from sixdots_site.settings.identity import SITE_NAME

_IMPLICIT_TLS_PORT = 465
_ADDRESS = r"([A-Za-z0-9.!#$%&'*+/=?^_`{|}~-]+)@([\w-]+(?:\.[\w-]+)*)"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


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
    is_encrypted = server.get("EMAIL_USE_TLS") or server.get("EMAIL_USE_SSL")
    if server["EMAIL_HOST_PASSWORD"] and not (is_encrypted or _is_loopback(server["EMAIL_HOST"])):
        reading.stop(
            "EMAIL_URL would send its password unencrypted. "
            "Write it like smtp+tls://user:password@host:587"
        )
    return {**server, "EMAIL_BACKEND": "sixdots_site.smtp.EmailBackend"}


def _usual_address(server: dict[str, Any]) -> str:
    """Most mail servers send only as whoever logs in, and many refuse a sender at localhost."""
    hosts = (urlsplit(reading.public_url()).hostname, server["EMAIL_HOST"])
    addresses = (server["EMAIL_HOST_USER"] or "", *(f"sixdots@{host}" for host in hosts))
    for address in addresses:
        if re.fullmatch(_ADDRESS, address) and re.search(r"\.[a-zA-Z][\w-]*$", address):
            return address
    return "sixdots@localhost"


def _sender(server: dict[str, Any]) -> str:
    """All that stands before `<` is the name, whatever commas or brackets it has."""
    typed = " ".join(reading.text("SIXDOTS_EMAIL_FROM").split())
    if not typed:
        name, address = SITE_NAME, _usual_address(server)
    elif named := re.fullmatch(r"([^<>]*?|\".*\") ?< ?([^<>]*?) ?>", typed):
        name, address = unquote(named[1]), named[2]
    else:
        name, address = parseaddr(typed) if typed.count("@") == 1 else ("", "")
    parts = re.fullmatch(_ADDRESS, address)
    if not parts or re.search(r"[\x00-\x1f\ud800-\udfff]", typed):
        reading.stop(
            "SIXDOTS_EMAIL_FROM takes one email address, with or without a name. "
            "Write it like Oak School <sim@example.org>"
        )
    return str(Address(name, *parts.groups()))


CAN_SEND_MAIL = bool(reading.email_url())
_mail_server = _server()
DEFAULT_FROM_EMAIL = _sender(_mail_server)
EMAIL_TIMEOUT = 5
globals().update(_mail_server)
