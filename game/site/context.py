"""What every page's template can use."""

from functools import partial
from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token

from game.common.addresses import site_url
from game.players.actor import current_player


def site(request: HttpRequest) -> dict[str, Any]:
    # Any page may call the API, so every page sets the CSRF cookie.
    get_token(request)
    theme = request.COOKIES.get("theme")
    return {
        "me": partial(current_player, request),
        "site_url": site_url(request),
        "theme": theme if theme in ("light", "dark") else None,
    }
