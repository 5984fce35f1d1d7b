"""The player behind an HTTP request."""

from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game.common import limits
from game.models import Player
from game.players.actions.admit import admit_guest, renew_login
from game.players.queries.logins import find_player, require_unbanned

_FOUND = "_sixdots_player"


def current_player(request: HttpRequest) -> Player | None:
    """Looked up once a request, and again if a login or logout changes the session."""
    login = request.session.session_key
    found: dict[str | None, Player | None] = request.__dict__.setdefault(_FOUND, {})
    if login not in found:
        found[login] = find_player(login)
    return found[login]


def current_player_id(request: HttpRequest) -> int | None:
    player = current_player(request)
    return player.pk if player else None


def acting_player(request: HttpRequest) -> Player:
    """The player behind a POST: made now for a newcomer, refused if banned."""
    player = current_player(request)
    if player is None:
        limits.PLAYERS_PER_ADDRESS.spend(network_of(request))
        player = admit_guest(request.session)
    require_unbanned(player)
    return player


def network_of(request: HttpRequest) -> str:
    return limits.network_of(request.META.get("REMOTE_ADDR", ""))


class RenewCookieMiddleware(MiddlewareMixin):
    """Gives the cookie another year whenever a request has used it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        login = request.session.session_key
        player = request.__dict__.get(_FOUND, {}).get(login)
        if login and player and not request.session.modified:
            # A renewal that cannot be stored now is made up for by the next request.
            with suppress(Error):
                renew_login(player, request.session)
            response.set_cookie(
                settings.SESSION_COOKIE_NAME,
                login,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        if _FOUND in request.__dict__:
            response.headers.setdefault("Cache-Control", "private, no-cache")
        return response
