"""Middleware for the site as a whole."""

import json
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from game.common import metrics
from game.common.addresses import is_our_host
from game.common.outages import DATABASE_AWAY
from game.common.refusal import Refusal
from game.players.actions.guard import player_gone
from game.players.actor import was_removed_meanwhile
from game.site.api import refusal_response
from game.site.errors import busy_page, busy_refusal, refusal_page

TURNED_AWAY = "sixdots.turned_away"
"""Set in the scope of a request that found no place in its queue."""
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_API_CODES = {400: "bad_request", 404: "not_found", 405: "bad_method"}


class OurHostsMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if is_our_host(request.get_host()):
            return None
        message = _(
            "%(site)s does not know this host name. "
            "If you run the server, set SIXDOTS_PUBLIC_URL to its address."
        ) % {"site": settings.SITE_NAME}
        return HttpResponse(message, status=400, content_type="text/plain; charset=utf-8")


class RefusalMiddleware(MiddlewareMixin):
    """Turns a page's refusal into an error page, and gives every API refusal the same shape."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Text is UTF-8. Django would read a query or a form in any codec that a header names."""
        is_utf_8 = (request.encoding or "utf-8").lower() in ("utf-8", "utf8")
        if request.encoding:
            request.encoding = "utf-8"
        # The body first: reading a form's parts would use up one that had not been read whole.
        if request.content_type in _FORMS and request.body and not is_utf_8:
            return refusal_page(Refusal("bad_request"))
        return None

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Refused here, so that the answer has the visitor's language and the usual headers."""
        if TURNED_AWAY not in getattr(request, "scope", ()):
            return None
        if request.path.startswith("/api/"):
            return refusal_response(busy_refusal())
        metrics.REFUSALS.labels("unavailable").inc()
        return busy_page(request)

    def process_exception(self, request: HttpRequest, failure: Exception) -> HttpResponse | None:
        if isinstance(failure, DATABASE_AWAY):
            connection.close()
            failure = Refusal("unavailable")
        elif not isinstance(failure, Refusal) and was_removed_meanwhile(request):
            # A page reads many rows, and any of them may have gone with its player.
            failure = player_gone()
        if not isinstance(failure, Refusal):
            return None
        metrics.REFUSALS.labels(failure.code).inc()
        return refusal_page(failure)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code < 400 or not request.path.startswith("/api/"):
            return response
        if "json" not in response["Content-Type"]:
            code = _API_CODES.get(response.status_code)
            if code is None:
                return response
            allowed, response = response.get("Allow"), refusal_response(Refusal(code))
            if allowed:
                response["Allow"] = allowed
        metrics.REFUSALS.labels(json.loads(response.content)["error"]["code"]).inc()
        return response
