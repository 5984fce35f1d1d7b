"""Refuses a query or a form that cannot be read, so that no view has to expect one."""

from django.core.exceptions import BadRequest, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.utils.deprecation import MiddlewareMixin

from game.common.refusal import Refusal
from game.site.api import refusal_response
from game.site.errors import refusal_page

_UNREADABLE = (
    *(BadRequest, MultiPartParserError, TooManyFieldsSent, TooManyFilesSent),
    # A form in parts may name any codec, and some are not for text or give half a character.
    *(LookupError, UnicodeError),
)


class ReadableRequestMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            _read(request)
        except _UNREADABLE:
            refuse = refusal_response if request.path.startswith("/api/") else refusal_page
            return refuse(Refusal("bad_request"))
        return None


def _read(request: HttpRequest) -> None:
    """Django parses each of these at its first use, and keeps the result."""
    if request.META.get("QUERY_STRING"):
        _ = request.GET
    if request.content_type == "multipart/form-data":
        # Parsing the parts would use up a body that had not been read whole.
        _ = request.body
        for name, values in request.POST.lists():
            "".join([name, *map(str, values)]).encode()
    elif request.content_type == "application/x-www-form-urlencoded":
        _ = request.POST
