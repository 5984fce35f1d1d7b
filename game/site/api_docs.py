"""`/api/docs`: Swagger UI, from the copy that django-ninja ships."""

import json
from typing import Any

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI, Swagger

ABOUT = """
Send `Authorization: Bearer TOKEN` with a token from your account page, or else the site's cookies
with `X-CSRFToken`. Requests that you try here act as the player in this browser.

A refusal is `{"error": {"code", "message"}}`. The sockets are `/ws/games/{id}`, which takes the
messages of `POST /api/games/{id}/messages`, and `/ws/live`, which answers
`{"type": "follow", "topics": ["me"]}` with the messages of `POST /api/poll`.
"""

allow_its_styles = csp_update(
    {"img-src": ["'self'", "data:"], "style-src": ["'self'", UNSAFE_INLINE]}
)


class ApiDocs(Swagger):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        """The stock page sends the CSRF token only for ninja's own kind of cookie login."""
        settings = {**self.settings, "url": self.get_openapi_url(api, kwargs), "validatorUrl": None}
        context = {"swagger_settings": json.dumps(settings), "api": api, "add_csrf": True}
        return render(request, self.template, context)
