from contextlib import suppress

from django.conf import settings
from django.contrib import auth
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game.models import Player
from game.models.login import GUEST_KEY
from game.players.actions.admit import renew_login
from game.players.actions.sit import note_use, own_sitting
from game.players.actor import actor_if_asked, current_player, sends_token

SITTER_COOKIE = "sitter"
"""Tells the offline shell who has the device, in the very answer that changes it.

It holds numbers only, proves nothing, and is absent for the device's own guest.
"""


def _is_page(response: HttpResponse) -> bool:
    return "text/html" in response.get("Content-Type", "")


def _is_someone_there(request: HttpRequest, response: HttpResponse) -> bool:
    """An open page reads the API and polls by itself, with nobody at the device."""
    is_change = request.method == "POST" and request.path_info != "/api/poll"
    return is_change or _is_page(response)


def _set_cookie(response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=httponly,
        samesite="Lax",
    )


def _tell_sitter(request: HttpRequest, response: HttpResponse, player: Player | None) -> None:
    if player and (player.account_id or player.is_pupil):
        pupil = player.pk if player.is_pupil else 0
        facts = player.account_id or 0, pupil, player.has_card, player.is_sitting
        value = "-".join(str(int(each)) for each in facts)
        if request.COOKIES.get(SITTER_COOKIE) != value:
            _set_cookie(response, SITTER_COOKIE, value, httponly=False)
    elif request.COOKIES.get(SITTER_COOKIE):
        response.delete_cookie(SITTER_COOKIE, samesite="Lax")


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
                    _set_cookie(response, settings.SESSION_COOKIE_NAME, login, httponly=True)
        if request.session.modified:
            # Asked first, so that admitting a guest costs no query.
            is_seated = GUEST_KEY in request.session or auth.SESSION_KEY in request.session
            _tell_sitter(request, response, current_player(request) if is_seated else None)
        elif actor and is_unchanged and (_is_page(response) or request.path_info == "/api/me"):
            # A sitting can also end, or pass to another pupil, with no request from its device.
            _tell_sitter(request, response, actor.player)
        if actor:
            response.headers.setdefault("Cache-Control", "private, no-cache")
        return response
