"""Ratings by how much they look like a solver's, and pairs whose results look traded."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from game.models import Rating
from game.moderation.staff.lists import ReadOnly
from game.moderation.staff.site import site
from game.ratings.queries.pairs import FEWEST_ODD_RESULTS, named, suspect_pairs
from game.ratings.rules import LOOK_BACK

_ROWS = 50


@admin.register(Rating, site=site)
class RatingAdmin(ReadOnly):
    list_display = ("player", "variant", "rounded", "results", "found", "by_luck", "played_at")
    list_filter = ("variant",)
    search_fields = ("player__name",)
    list_select_related = ("player",)
    ordering = ("-surprise", "-pk")

    @admin.display(description=_("Rating"), ordering="rating")
    def rounded(self, stored: Rating) -> int:
        return round(stored.rating)

    @admin.display(description=_("Hard wins found"), ordering="hard_finds")
    def found(self, stored: Rating) -> str:
        return f"{stored.hard_finds} / {stored.hard_positions}"

    @admin.display(description=_("Chance by luck"), ordering="surprise")
    def by_luck(self, stored: Rating) -> str:
        return stored.odds

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        return redirect("admin:game_player_change", self.require(request, object_id).player_id)

    def get_urls(self) -> list[URLPattern]:
        return [path("pairs", site.admin_view(self.pairs), name="pairs"), *super().get_urls()]

    def pairs(self, request: HttpRequest) -> TemplateResponse:
        page = Paginator(suspect_pairs(), _ROWS).get_page(request.GET.get("page"))
        context = {
            **site.each_context(request),
            "title": _("Pairs"),
            "page": page,
            "pairs": named(page),
            "days": LOOK_BACK.days,
            "fewest": FEWEST_ODD_RESULTS,
        }
        return TemplateResponse(request, "admin/pairs.html", context)
