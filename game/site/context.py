"""What every page's template can use."""

from functools import cache, partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token

from game.common.addresses import site_url
from game.models import SiteText
from game.moderation.queries import is_moderator, open_reports
from game.moderation.site_texts import notice_board
from game.play.queries.waiting import may_get_news
from game.players.actions.sit import is_staying
from game.players.actor import current_player
from game.site.daily_backups import backup_problem


def _awaits_news(request: HttpRequest) -> bool:
    """A game's page hears of its own series on the game's socket, and needs no second one."""
    player, route = current_player(request), request.resolver_match
    on_screen = route.kwargs["game_id"] if route and route.url_name == "game" else None
    return player is not None and may_get_news(player, apart_from=on_screen)


def _moderates(request: HttpRequest) -> bool:
    player = current_player(request)
    return bool(player and player.is_staff and is_moderator(player.account))


def _site_notice(request: HttpRequest) -> SiteText | None:
    notice = notice_board.notice
    is_hidden = notice and request.COOKIES.get("notice") == str(notice.ruling_number)
    return None if is_hidden else notice


def site(request: HttpRequest) -> dict[str, Any]:
    # Any page may call the API, so every page sets the CSRF cookie.
    get_token(request)
    theme = request.COOKIES.get("theme")
    return {
        "awaits_news": cache(partial(_awaits_news, request)),
        "is_backup_failing": lambda: bool(backup_problem()) and _moderates(request),
        # Django's own tag would translate their names.
        "languages": settings.LANGUAGES,
        "me": partial(current_player, request),
        "open_reports": cache(lambda: open_reports().count() if _moderates(request) else 0),
        "site_notice": _site_notice(request),
        "site_url": site_url(request),
        "stays": partial(is_staying, request),
        "theme": theme if theme in ("light", "dark") else None,
        "works_offline": settings.OFFLINE,
    }
