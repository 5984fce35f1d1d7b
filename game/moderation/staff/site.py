"""The admin site and its front page."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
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
from game.play.queries.games import as_matches

LIVE_MINUTES = 10
_ROWS = 25


class StaffSite(admin.AdminSite):
    site_header = site_title = settings.SITE_NAME
    index_title = _("Overview")
    index_template = "admin/overview.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return is_moderator(request.user)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [path("rule/<slug:action>", self.admin_view(rule), name="rule"), *super().get_urls()]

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
