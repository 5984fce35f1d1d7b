"""Middleware for the site as a whole."""

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from game.addresses import is_our_host
from game.api.root import refusal_response
from game.refusal import Refusal
from game.views.errors import refusal_page


class OurHostsMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if is_our_host(request.get_host()):
            return None
        message = _(
            "Six Dots does not know this host name. "
            "If you run the server, set SIXDOTS_PUBLIC_URL to its address."
        )
        return HttpResponse(message, status=400, content_type="text/plain; charset=utf-8")


class RefusalMiddleware(MiddlewareMixin):
    """Turns a page's refusal into an error page, and gives every API refusal the same shape."""

    def process_exception(self, request: HttpRequest, failure: Exception) -> HttpResponse | None:
        if isinstance(failure, OperationalError | InterfaceError):
            connection.close()
            failure = Refusal("unavailable")
        return refusal_page(failure) if isinstance(failure, Refusal) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        code = {404: "not_found", 405: "bad_method"}.get(response.status_code)
        if code and request.path.startswith("/api/") and "json" not in response["Content-Type"]:
            refused = refusal_response(Refusal(code))
            if "Allow" in response:
                refused["Allow"] = response["Allow"]
            return refused
        return response
