"""Opens links that gained punctuation in a message, or a slash in being typed."""

import string
from urllib.parse import quote, unquote

import regex
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

# Both match backwards from the end, so that a long run of marks is read only once.
_AFTER_A_PATH = regex.compile(r"(?rV1)[[\p{P}\p{S}\p{Z}\p{Cf}\p{Variation_Selector}]--[_\-]]*")
"""Punctuation, symbols, spaces and invisible marks. A key may end in either of the two left out."""
_AFTER_A_QUERY = regex.compile(r"(?r)[\p{Terminal_Punctuation}\p{Pe}\p{Pf}]*")
"""Only what closes a sentence or a bracket, as a query's last value may be a path or a name."""


class PastedLinkMiddleware(MiddlewareMixin):
    """It runs before the view, since `/g/ID.` fits a route and would be looked up as it stands."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method not in ("GET", "HEAD") or request.path.startswith("/api/"):
            return None
        given_query = request.META.get("QUERY_STRING", "")
        path, query = _meant_path(request.path), _meant_query(given_query)
        if query != given_query and _is_from_our_page(request):
            # Somebody typed this into a form, as in a search for "Sam J."
            query = given_query
        if path is None or (path, query) == (request.path, given_query) or not is_valid_path(path):
            return None
        return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))


def _meant_query(query: str) -> str:
    """A browser escapes only the marks beyond ASCII. Any other that is escaped was meant."""
    added = _AFTER_A_QUERY.findall(unquote(query))[0]
    return query.removesuffix(quote(added, safe=string.punctuation))


def _meant_path(path: str) -> str | None:
    bare = path.removesuffix(_AFTER_A_PATH.findall(path)[0])
    if bare == path:
        return path
    # The first page and the staff's pages end in a slash.
    return next((each for each in (f"{bare}/", bare) if is_valid_path(each)), None)


def _is_from_our_page(request: HttpRequest) -> bool:
    own = f"{request.scheme}://{request.get_host()}/"
    return request.headers.get("Referer", "").startswith(own)
