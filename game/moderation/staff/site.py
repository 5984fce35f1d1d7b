"""The admin site and its front page."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext_lazy as _

from game.live.clock import service_clock
from game.live.presence import players_online
from game.moderation.queries import is_moderator, live_games, queue, unended_events
from game.moderation.staff.rulings import rule
from game.moderation.staff.texts import texts
from game.play.queries.games import as_matches

LIVE_MINUTES = 10
_ROWS = 25
_PAGES = {
    "index": _("Overview"),
    "game_player_changelist": _("Players"),
    "game_entry_changelist": _("Entries"),
    "game_rating_changelist": _("Ratings"),
    "pairs": _("Pairs"),
    "game_ruling_changelist": _("Audit log"),
    "texts": _("Notice and texts"),
}


class StaffSite(admin.AdminSite):
    index_title = _("Overview")
    index_template = "admin/overview.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return is_moderator(request.user)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {"staff_pages": [(reverse(f"admin:{page}"), name) for page, name in _PAGES.items()]}

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("rule/<slug:action>", self.admin_view(rule), name="rule"),
            path("texts", self.admin_view(partial(texts, self)), name="texts"),
            *super().get_urls(),
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one login page, so there is one count of wrong passwords."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        onward = request.GET.get("next") or reverse("admin:index")
        return redirect(f"{reverse('account_login')}?{urlencode({'next': onward})}")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        now = service_clock.reading()
        live = live_games(now - LIVE_MINUTES * 60_000).order_by("-waiting_since", "pk")
        games = Paginator(live, _ROWS).get_page(request.GET.get("games"))
        context = {
            "online": players_online(now),
            "queue": Paginator(queue(), _ROWS).get_page(request.GET.get("reports")),
            "games": games,
            "matches": as_matches(live[(games.number - 1) * _ROWS :][:_ROWS]),
            "events": Paginator(unended_events(), _ROWS).get_page(request.GET.get("events")),
            "live_minutes": LIVE_MINUTES,
        }
        return super().index(request, context)


site = StaffSite()
