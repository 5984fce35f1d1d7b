from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game.players.actions.admit import renew_login
from game.players.actor import actor_if_asked, sends_token


class RenewCookieMiddleware(MiddlewareMixin):
    """Gives the cookie another year once a day, when a request has used it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        login, actor = request.session.session_key, actor_if_asked(request)
        is_unchanged = not (request.session.modified or sends_token(request))
        if login and is_unchanged and actor and actor.player:
            # A renewal that cannot be stored now is made up for by the next request.
            with suppress(Error):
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
