"""Where the site may send. An address comes from a visitor, so only push services are allowed."""

import re

from django.conf import settings

_ENDPOINT = re.compile(
    r"(?P<origin>https?://(?:[a-z0-9.-]+|\[[a-f0-9:]+\])(?::[0-9]+)?)/[\w.~:/?@!$&'()*+,;=%-]*",
    re.ASCII,
)
_OF_BROWSERS = re.compile(
    r"""https://(?:
        fcm\.googleapis\.com | jmt17\.google\.com       # Chrome and Chromium
        | updates\.push\.services\.mozilla\.com         # Firefox
        | [a-z0-9-]{1,63}\.push\.apple\.com         # Safari
        | [a-z0-9-]{1,63}\.notify\.windows\.com     # Edge
    )""",
    re.VERBOSE,
)
_WITH_MANY_HOSTS = (".push.apple.com", ".notify.windows.com")


def service_of(origin: str) -> str:
    """The ending that all the origins of its service have."""
    return next((ending for ending in _WITH_MANY_HOSTS if origin.endswith(ending)), origin)


def allowed_origin(endpoint: str) -> str | None:
    """Takes only the plain form that browsers write, which no two parsers read differently."""
    found = _ENDPOINT.fullmatch(endpoint)
    origin = found["origin"] if found else ""
    return origin if _OF_BROWSERS.fullmatch(origin) or origin in settings.PUSH_ORIGINS else None
