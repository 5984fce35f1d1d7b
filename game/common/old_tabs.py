"""Forms that work in a tab of any age. Each login changes the CSRF token that others need."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt, csrf_protect

View = Callable[..., HttpResponse]


def from_any_tab(view: View) -> View:
    """Takes the browser's word, in `Origin`, that the form is on a page of this site.

    Only for forms that mean the same whoever was logged in when the page was drawn.
    """
    protected = csrf_protect(view)

    @csrf_exempt
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponse:
        ours = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
        keeps_cookies = settings.CSRF_COOKIE_NAME in request.COOKIES
        is_ours = keeps_cookies and request.headers.get("Origin") in ours
        return (view if is_ours else protected)(request, **parts)

    return wrapper
