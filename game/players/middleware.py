from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game.players.actions.admit import renew_login
from game.players.actions.sit import note_use, own_sitting
from game.players.actor import actor_if_asked, sends_token


def _is_someone_there(request: HttpRequest, response: HttpResponse) -> bool:
    """An open page reads the API and polls by itself, with nobody at the device."""
    is_change = request.method == "POST" and request.path_info != "/api/poll"
    return is_change or "text/html" in response.get("Content-Type", "")


class RenewCookieMiddleware(MiddlewareMixin):
    """Gives a cookie that is used another year once a day, and its sitting another hour."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        login, actor = request.session.session_key, actor_if_asked(request)
        is_unchanged = not (request.session.modified or sends_token(request))
        if login and is_unchanged and actor and actor.player:
            # A renewal that cannot be stored now is made up for by the next request.
            with suppress(Error):
                if actor.player.is_sitting and _is_someone_there(request, response):
                    note_use(own_sitting(request))
                # Sent with every answer, it could put an old cookie back during a login.
                if renew_login(actor.player, request.session):
                    response.set_cookie(
                        settings.SESSION_COOKIE_NAME,
                        login,
                        max_age=settings.SESSION_COOKIE_AGE,
                        secure=settings.SESSION_COOKIE_SECURE,
                        httponly=True,
                        samesite="Lax",
                    )
        if actor:
            response.headers.setdefault("Cache-Control", "private, no-cache")
        return response
