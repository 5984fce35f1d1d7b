"""The page on which moderators write the notice and the site's own words."""

from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from game.common.refusal import Refusal
from game.models import Account, SiteText
from game.moderation.actions.moderate import AlreadyDone
from game.moderation.actions.post import longest_text_at, post_text
from game.moderation.site_texts import text_at

_NOTICE_LENGTHS = {
    "day": (_("For a day"), timedelta(days=1)),
    "hour": (_("For an hour"), timedelta(hours=1)),
    "week": (_("For a week"), timedelta(weeks=1)),
    "": (_("Until it is taken down"), None),
}


def _post(request: HttpRequest) -> None:
    place, length = request.POST.get("place", ""), request.POST.get("length", "")
    if place not in SiteText.Place.values or length not in _NOTICE_LENGTHS:
        raise Refusal("bad_request")
    assert isinstance(request.user, Account)
    text = "" if "take_down" in request.POST else request.POST.get("text", "")
    post_text(request.user, place, text, _NOTICE_LENGTHS[length][1])


def _form(request: HttpRequest, place: str) -> dict[str, Any]:
    """A text that was refused stays in its field."""
    standing = text_at(place)
    text = standing.text if standing else ""
    if request.POST.get("place") == place:
        text = request.POST.get("text", "")
    return {"place": place, "standing": standing, "text": text, "longest": longest_text_at(place)}


def texts(site: admin.AdminSite, request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            _post(request)
            messages.success(request, _("Done, and written to the audit log."))
            return redirect("admin:texts")
        except AlreadyDone as repeat:
            messages.info(request, repeat.message)
            return redirect("admin:texts")
        except Refusal as refusal:
            messages.error(request, refusal.message)
    context = {
        **site.each_context(request),
        "title": _("Notice and texts"),
        "forms": [_form(request, place) for place in SiteText.Place.values],
        "lengths": {key: label for key, (label, _length) in _NOTICE_LENGTHS.items()},
    }
    return render(request, "admin/texts.html", context)
