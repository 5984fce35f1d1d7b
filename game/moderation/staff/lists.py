"""Players, entries and the audit log. Nobody can add, edit or delete through these."""

from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game.fame.queries.entries import is_public
from game.models import Entry, Player, Ruling
from game.moderation.queries import is_moderator, outside_classes
from game.moderation.staff.list_queries import require_offered
from game.moderation.staff.rulings import BAN_LENGTHS
from game.moderation.staff.site import site
from game.play.queries.games import as_matches, games_of
from game.ratings.queries.pairs import named, pairs_of

_ROWS_IN_A_CASE = 50
_RATED_ROWS_IN_A_CASE = 15


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_moderator(request.user)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Only the filters on the page: an address must not probe emails or login keys."""
        return lookup.split("__")[0] in self.list_filter and lookup.count("__") <= 1

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require_offered(request.GET)
        return super().changelist_view(request, extra_context)

    def require(self, request: HttpRequest, object_id: str) -> Any:
        if found := self.get_object(request, object_id):
            return found
        raise Http404


@admin.register(Player, site=site)
class PlayerAdmin(ReadOnly):
    list_display = ("name", "has_account", "seen_at", "banned", "barred")
    list_filter = ("is_barred", ("banned_until", admin.EmptyFieldListFilter))
    search_fields = ("name", "account__username")
    ordering = ("-pk",)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup == "banned_until__isempty" or super().lookup_allowed(lookup, value)

    @admin.display(boolean=True, description=_("Account"))
    def has_account(self, player: Player) -> bool:
        return player.account_id is not None

    @admin.display(description=_("Banned until"), ordering="banned_until")
    def banned(self, player: Player) -> Any:
        return player.banned_until if player.is_banned else None

    @admin.display(description=_("Hall of Fame"))
    def barred(self, player: Player) -> Any:
        return _("Barred") if player.is_barred else None

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        """The case: the evidence and earlier rulings, beside the actions."""
        player = self.require(request, object_id)
        reports = player.reports.filter(closed_by=None).select_related("reporter", "entry")
        entries = player.entries.order_by("-streak", "pk")
        # Reported entries come first, so that a long list cannot push them off the page.
        reported = entries.filter(reports__in=reports).distinct()
        rulings = Ruling.objects.filter(notices__player=player).select_related("undoing", "undoes")
        games = outside_classes(games_of(player.pk)).order_by("-created_at")
        results = player.rating_changes.exclude(game="").select_related("opponent")
        context = {
            **site.each_context(request),
            "title": player.name,
            "player": player,
            "held": reports.filter(kind="held").order_by("pk")[:_ROWS_IN_A_CASE],
            "reports": reports.exclude(kind="held").order_by("pk")[:_ROWS_IN_A_CASE],
            "entries": dict.fromkeys([*reported[:_ROWS_IN_A_CASE], *entries[:_ROWS_IN_A_CASE]]),
            "names": dict.fromkeys([player.name, *entries.values_list("name", flat=True)]),
            "rulings": rulings.order_by("-pk"),
            "matches": as_matches(games.filter(finished_at=None)[:_ROWS_IN_A_CASE]),
            "ratings": player.ratings.order_by("-results"),
            "pairs": named(pairs_of(player.pk)[:_RATED_ROWS_IN_A_CASE]),
            "results": results.order_by("-pk")[:_RATED_ROWS_IN_A_CASE],
            "is_refunded": rulings.filter(kind=Ruling.Kind.REFUND, undoing=None).exists(),
            "ban_lengths": {key: label for key, (label, _length) in BAN_LENGTHS.items()},
        }
        return TemplateResponse(request, "admin/case.html", context)


@admin.register(Entry, site=site)
class EntryAdmin(ReadOnly):
    list_display = ("name", "streak", "found", "by_luck", "saved_at", "shown", "replays")
    list_filter = ("is_hidden", "saved_at")
    search_fields = ("name",)
    list_select_related = ("player",)
    ordering = ("-surprise", "-pk")

    @admin.display(description=_("Hard wins found"), ordering="hard_finds")
    def found(self, entry: Entry) -> str:
        return f"{entry.hard_finds} / {entry.hard_positions}"

    @admin.display(description=_("Chance by luck"), ordering="surprise")
    def by_luck(self, entry: Entry) -> str:
        return entry.odds

    @admin.display(boolean=True, description=_("Shown"))
    def shown(self, entry: Entry) -> bool:
        return is_public(entry)

    @admin.display(description=_("Games"))
    def replays(self, entry: Entry) -> str:
        return format_html('<a href="{}">{}</a>', entry.get_absolute_url(), _("Replays"))

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        return redirect("admin:game_player_change", self.require(request, object_id).player_id)


@admin.register(Ruling, site=site)
class RulingAdmin(ReadOnly):
    list_display = ("made_at", "moderator_name", "kind", "case", "reason")
    list_filter = ("kind", "made_at")
    search_fields = ("moderator_name", "player_name", "reason")
    ordering = ("-pk",)

    @admin.display(description=_("Player"), ordering="player_name")
    def case(self, ruling: Ruling) -> str:
        player = next((notice.player_id for notice in ruling.notices.all()), None)
        if player is None:
            return ruling.player_name
        url = reverse("admin:game_player_change", args=[player])
        return format_html('<a href="{}">{}</a>', url, ruling.player_name)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("notices")
