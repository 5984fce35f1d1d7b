"""What every page's template can use."""

from functools import cache, partial
from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token

from game.common.addresses import site_url
from game.play.queries.awaited import awaits_news, may_get_a_game
from game.players.actor import current_player


def _awaits_news(request: HttpRequest) -> bool:
    """A game's page hears of its own series on the game's socket, and needs no second one."""
    player, route = current_player(request), request.resolver_match
    on_screen = route.kwargs["game_id"] if route and route.url_name == "game" else None
    return player is not None and (
        may_get_a_game(player) or awaits_news(player.pk, apart_from=on_screen)
    )


def site(request: HttpRequest) -> dict[str, Any]:
    # Any page may call the API, so every page sets the CSRF cookie.
    get_token(request)
    theme = request.COOKIES.get("theme")
    return {
        "awaits_news": cache(partial(_awaits_news, request)),
        "me": partial(current_player, request),
        "site_url": site_url(request),
        "theme": theme if theme in ("light", "dark") else None,
    }
