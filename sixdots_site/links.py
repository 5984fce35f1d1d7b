"""Opens links that gained punctuation in a message, or a slash in being typed."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

_AFTER_A_QUERY = ".,;:!)]"
_AFTER_A_PATH = _AFTER_A_QUERY + "/}>\"'*”’»…。、，）」 \u00a0\u200b"


class PastedLinkMiddleware(MiddlewareMixin):
    """It runs before the view, since `/g/ID.` fits a route and would be looked up as it stands."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method not in ("GET", "HEAD") or request.path.startswith("/api/"):
            return None
        given_query = request.META.get("QUERY_STRING", "")
        path, query = _meant_path(request.path), given_query.rstrip(_AFTER_A_QUERY)
        if query != given_query and _is_from_our_page(request):
            # Somebody typed this into a form, as in a search for "Sam J."
            query = given_query
        if path is None or (path, query) == (request.path, given_query) or not is_valid_path(path):
            return None
        return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))


def _meant_path(path: str) -> str | None:
    bare = path.rstrip(_AFTER_A_PATH)
    if bare == path:
        return path
    # The first page and the staff's pages end in a slash.
    return next((each for each in (f"{bare}/", bare) if is_valid_path(each)), None)


def _is_from_our_page(request: HttpRequest) -> bool:
    own = f"{request.scheme}://{request.get_host()}/"
    return request.headers.get("Referer", "").startswith(own)
