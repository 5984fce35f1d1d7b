"""Error pages. They use no database, since that may be what failed."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from game.common.refusal import Refusal

_BUSY_SECONDS = 3


def _page(status: int, message: str, way_on: tuple[str, str] | None = None) -> HttpResponse:
    """`way_on` is the address and the label of a button."""
    titles = {
        404: _("No line leads here"),
        429: _("Not so fast"),
        500: _("We closed a triangle"),
        503: _("Back in a moment"),
    }
    context = {"title": titles.get(status, _("That did not work")), "message": message}
    page = render_to_string("error.html", {**context, "status": status, "way_on": way_on})
    return HttpResponse(page, status=status)


def refusal_page(refusal: Refusal) -> HttpResponse:
    response = _page(refusal.status, refusal.message, refusal.details.get("way_on"))
    if "retry_after" in refusal.details:
        response["Retry-After"] = refusal.details["retry_after"]
    return response


def busy_refusal(message: str | None = None) -> Refusal:
    usual = _("The site is very busy right now. Try again in a few seconds.")
    return Refusal("unavailable", message or usual, retry_after=_BUSY_SECONDS)


def busy_page(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        message = _(
            "The site is very busy right now, so nothing was changed. "
            "Wait a few seconds, then reload this page to send the form again."
        )
        return refusal_page(busy_refusal(message))
    message = _("The site is very busy right now. This page will try again by itself.")
    response = refusal_page(busy_refusal(message))
    response["Refresh"] = _BUSY_SECONDS
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(Refusal("bad_request"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(403, _("You do not have permission to open this page."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Reloading would send the same stale form, so this links to the page that it was on."""
    message = _("Nothing was changed. The page was older than your last login, or cookies are off.")
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    way_on = (page, _("Open the page again")) if is_ours else None
    return refusal_page(Refusal("csrf", message, way_on=way_on))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_page(Refusal("not_found"))


def server_error(request: HttpRequest) -> HttpResponse:
    return _page(500, _("Something broke on our side. Your games are safe; try again soon."))
