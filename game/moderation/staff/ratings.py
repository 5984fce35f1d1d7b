"""Ratings by how much they look like a solver's, and pairs whose results look traded."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from game.models import Rating
from game.moderation.staff.lists import EvidenceList, when
from game.moderation.staff.site import site
from game.play.views.variants import DESCRIPTIONS
from game.ratings.queries.pairs import FEWEST_ODD_RESULTS, figures_of, suspect_pairs
from game.ratings.rules import LOOK_BACK

_ROWS = 50


class VariantFilter(admin.AllValuesFieldListFilter):
    def choices(self, changelist: Any) -> Iterator[Any]:
        for choice in super().choices(changelist):
            about = DESCRIPTIONS.get(str(choice["display"]))
            yield {**choice, "display": about.name} if about else choice


@admin.register(Rating, site=site)
class RatingAdmin(EvidenceList):
    heading = _("Ratings")
    list_display = ("player", "game", "rounded", "results", "found", "by_luck", "played")
    list_filter = (("variant", VariantFilter),)
    search_fields = ("player__name",)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup == "variant"

    @admin.display(description=_("Variant"), ordering="variant")
    def game(self, stored: Rating) -> Any:
        return DESCRIPTIONS[stored.variant].name

    @admin.display(description=_("Rating"), ordering="rating")
    def rounded(self, stored: Rating) -> int:
        return round(stored.rating)

    @admin.display(description=_("Last played"), ordering="played_at")
    def played(self, stored: Rating) -> str:
        return when(stored.played_at)

    def get_urls(self) -> list[URLPattern]:
        return [path("pairs", site.admin_view(self.pairs), name="pairs"), *super().get_urls()]

    def pairs(self, request: HttpRequest) -> TemplateResponse:
        page = Paginator(suspect_pairs(), _ROWS).get_page(request.GET.get("page"))
        context = {
            **site.each_context(request),
            "title": _("Pairs"),
            "page": page,
            "pairs": figures_of(page),
            "days": LOOK_BACK.days,
            "fewest": FEWEST_ODD_RESULTS,
        }
        return TemplateResponse(request, "admin/pairs.html", context)
