"""Which hosts and origins are this site, and how other devices can reach it."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_HOME_NETWORK_SUFFIXES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")


def _as_ip(domain: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(domain.strip("[]"))
    except ValueError:
        return None


def is_our_host(host: str) -> bool:
    """The public name, or any that public DNS cannot give to another site."""
    domain, _ = split_domain_port(host)
    if domain.startswith("["):
        return _as_ip(domain) is not None
    return bool(domain) and (
        "." not in domain
        or domain.endswith(_HOME_NETWORK_SUFFIXES)
        or domain == urlsplit(settings.PUBLIC_URL).hostname
        or _as_ip(domain) is not None
    )


def is_our_origin(origin: str, host: str) -> bool:
    """Whether a page from `origin` may open a socket to `host`. The port must match too."""
    origin, host = origin.lower(), host.lower()
    if origin and origin == settings.PUBLIC_URL:
        return True
    return is_our_host(host) and origin in (f"http://{host}", f"https://{host}")


def is_local_only(url: str) -> bool:
    """Whether the address means "this device" wherever it is opened."""
    domain = urlsplit(url).hostname or ""
    if ip := _as_ip(domain):
        return ip.is_loopback or ip.is_unspecified
    return domain == "localhost" or domain.endswith(".localhost")


def site_url(request: HttpRequest) -> str:
    """The start of a link meant for other people, with no slash at the end."""
    own = f"{request.scheme}://{request.get_host()}"
    url: str = settings.PUBLIC_URL or (is_local_only(own) and settings.NETWORK_URL) or own
    return url
