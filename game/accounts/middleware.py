"""Keeps a person's pages from whoever uses the device next."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game.players.actor import current_player


class NoStoreMiddleware(MiddlewareMixin):
    """Back shows a stored page without asking the server, and every page names its player."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = response.status_code == 200 and "text/html" in response.get("Content-Type", "")
        # The answer to a form shows what was typed in it.
        if is_page and (request.method == "POST" or current_player(request)):
            response["Cache-Control"] = "private, no-store"
        return response
