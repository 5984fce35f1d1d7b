"""Which requests wait in which queue, away from the threads that answer all the others.

docs/contributors/features.md gives the design.
"""

import re

from game.referee.match import ID_PATTERN

SLOW_ROUTES = {
    # Every form that hashes a password is here, so that one is hashed at a time.
    "accounts": (
        "POST /signup",
        "POST /login",
        "POST /account/password",
        "POST /account/email",
        "POST /account/confirm/*",
        "POST /account/reset/*/*",
        "POST /account/delete",
    ),
    "study": (
        "GET /g/*/review",
        "GET /api/puzzles/missed",
        "GET /hall-of-fame/ID",
        "GET /games",
        "GET /profile",
        "GET /players/*",
    ),
    "hints": ("GET /api/games/*/hint",),
    "pictures": (
        "GET /g/*/qr.svg",
        "GET /j/*/qr.svg",
        "GET /j/*/host.svg",
        "GET /g/*/preview.png",
        "GET /hall-of-fame/*/preview.png",
    ),
    "data": (
        "GET /account/data",
        "GET /account/bring",
        "POST /account/bring",
        "GET /api/openapi.json",
        "GET /api/events/*/results.csv",
    ),
}


def _pattern(route: str) -> str:
    # Django's forms take a PUT as they take a POST, and its pages do as much work for a HEAD.
    pattern = re.escape(route).replace(r"\*", "[^/]+").replace("ID", ID_PATTERN)
    return pattern.replace("POST", "(?:POST|PUT)").replace("GET", "(?:GET|HEAD)")


# One expression, since it is tried on the event loop, where Django's resolver would cost too much.
_ANY_SLOW_ROUTE = re.compile(
    "|".join(
        f"(?P<{queue}>{'|'.join(map(_pattern, routes))})" for queue, routes in SLOW_ROUTES.items()
    )
)


def queue_for(method: str, path: str) -> str | None:
    found = _ANY_SLOW_ROUTE.fullmatch(f"{method.upper()} {path}")
    return found.lastgroup if found else None
