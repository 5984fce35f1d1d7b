"""Players, entries and the audit log. Nobody can add, edit or delete through these."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NoReturn

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game.common.local_time import local_time
from game.common.slow_queue import slow
from game.fame.queries.entries import is_public
from game.models import Entry, Player, Ruling
from game.models.evidence import SolverEvidence
from game.models.player import FOR_GOOD
from game.moderation.queries import is_moderator, outside_classes
from game.moderation.staff.list_queries import require_offered
from game.moderation.staff.rulings import BAN_LENGTHS
from game.moderation.staff.search import MOST_FOUND, matching
from game.moderation.staff.site import site
from game.play.queries.games import as_matches, games_of
from game.ratings.queries.pairs import named, pairs_of

_ROWS_IN_A_CASE = 50
_RATED_ROWS_IN_A_CASE = 15


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    heading: Any
    lede: Any = ""
    actions = None
    empty_value_display = ""
    search_help_text = _("Search by name")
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

    @slow("data")
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require_offered(request.GET)
        return super().changelist_view(request, {"title": self.heading, "lede": self.lede})

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if not search_term.strip():
            return queryset, False
        found = list(islice(matching(queryset, self.search_fields, search_term), MOST_FOUND + 1))
        if len(found) > MOST_FOUND:
            messages.info(
                request, _("Only the newest matches are listed. Type more to find others.")
            )
        return queryset.filter(pk__in=found[:MOST_FOUND]), False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """Always by its id, whatever field the address names."""
        return super().get_object(request, object_id)

    def history_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> NoReturn:
        """Django's own history would always be empty: the audit log is the history."""
        raise Http404

    def require(self, request: HttpRequest, object_id: str) -> Any:
        if found := self.get_object(request, object_id):
            return found
        raise Http404


class EvidenceList(ReadOnly):
    """A list with the least likely by luck first, whose rows lead to their players' cases."""

    lede = _(
        "The least likely by luck come first. A hard win is a winning line that counting safe "
        "lines would probably miss. Long odds are a reason to look, never proof."
    )
    list_select_related = ("player",)
    ordering = ("-surprise", "-pk")

    @admin.display(description=_("Hard wins found"), ordering="hard_finds")
    def found(self, row: SolverEvidence) -> Any:
        figures = {"found": row.hard_finds, "hard": row.hard_positions}
        return _("%(found)d of %(hard)d") % figures if row.hard_positions else _("None came up")

    @admin.display(description=_("Chance by luck"), ordering="surprise")
    def by_luck(self, row: SolverEvidence) -> Any:
        return row.odds or (_("Likely") if row.hard_positions else "")

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        return redirect("admin:game_player_change", self.require(request, object_id).player_id)


def when(moment: datetime | None) -> str:
    return local_time(moment, "moment") if moment else ""


def _ban_in_words(player: Player) -> Any:
    if not player.is_banned:
        return ""
    if player.banned_until == FOR_GOOD:
        return _("Banned for good")
    return format_html(str(_("Banned until {time}")), time=when(player.banned_until))


class BannedFilter(admin.EmptyFieldListFilter):
    def choices(self, changelist: Any) -> Iterator[Any]:
        """Django would offer "Empty" and "Not empty"."""
        labels = (_("All"), _("No"), _("Now or before"))
        for choice, label in zip(super().choices(changelist), labels, strict=True):
            yield {**choice, "display": label}


@admin.register(Player, site=site)
class PlayerAdmin(ReadOnly):
    heading = _("Players")
    list_display = ("name", "kind", "seen", "banned", "barred")
    list_filter = ("is_barred", ("banned_until", BannedFilter))
    search_fields = ("name", "account__username")
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """A pupil's name is for their class alone."""
        return super().get_queryset(request).filter(is_pupil=False)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup == "banned_until__isempty" or super().lookup_allowed(lookup, value)

    @admin.display(description=_("Kind"))
    def kind(self, player: Player) -> Any:
        return _("Bot") if player.is_bot else _("Account") if player.account_id else _("Guest")

    @admin.display(description=_("Last seen"), ordering="seen_at")
    def seen(self, player: Player) -> str:
        return local_time(player.seen_at)

    @admin.display(description=_("Ban"), ordering="banned_until")
    def banned(self, player: Player) -> Any:
        return _ban_in_words(player)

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
            "ban": _ban_in_words(player),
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
class EntryAdmin(EvidenceList):
    heading = _("Hall of Fame entries")
    list_display = ("name", "streak", "found", "by_luck", "saved", "shown", "replays")
    list_filter = ("is_hidden", "saved_at")
    search_fields = ("name",)

    @admin.display(description=_("Saved"), ordering="saved_at")
    def saved(self, entry: Entry) -> str:
        return when(entry.saved_at)

    @admin.display(description=_("Shown"))
    def shown(self, entry: Entry) -> Any:
        return _("Yes") if is_public(entry) else _("No")

    @admin.display(description=_("Games"))
    def replays(self, entry: Entry) -> str:
        return format_html('<a href="{}">{}</a>', entry.get_absolute_url(), _("Replays"))


@admin.register(Ruling, site=site)
class RulingAdmin(ReadOnly):
    heading = _("Audit log")
    search_help_text = _("Search by name or reason")
    list_display = ("made", "moderator_name", "done", "case", "reason")
    list_select_related = ("undoes", "undoing")
    list_filter = ("kind", "made_at")
    search_fields = ("moderator_name", "player_name", "reason")
    ordering = ("-pk",)

    @admin.display(description=_("When"), ordering="pk")
    def made(self, ruling: Ruling) -> str:
        return when(ruling.made_at)

    @admin.display(description=_("Action"), ordering="kind")
    def done(self, ruling: Ruling) -> str:
        words = render_to_string("admin/what_was_done.html", {"ruling": ruling})
        if hasattr(ruling, "undoing"):
            return format_html('{} <span class="tag">{}</span>', words, _("Undone"))
        return words

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        ruling = self.require(request, object_id)
        context = {"title": self.heading, "ruling": ruling, "case": self.case(ruling)}
        return TemplateResponse(request, "admin/ruling.html", site.each_context(request) | context)

    @admin.display(description=_("Player"), ordering="player_name")
    def case(self, ruling: Ruling) -> str:
        player = next((notice.player_id for notice in ruling.notices.all()), None)
        if player is None:
            return ruling.player_name
        url = reverse("admin:game_player_change", args=[player])
        return format_html('<a href="{}">{}</a>', url, ruling.player_name)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("notices")
