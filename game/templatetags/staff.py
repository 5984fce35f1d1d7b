"""Words for the staff pages, in place of stored codes."""

from typing import Any

from django import template
from django.contrib.admin import FieldListFilter
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from game.common.wording import isolated
from game.models import Player
from game.play.views.variants import describe
from game.referee.match import Match
from game.sim.variants import PLAYABLE
from game.site.overview import site_health

register = template.Library()
register.filter(isolated)


@register.filter
def variant_name(variant: str) -> str:
    return str(describe(PLAYABLE[variant]).name)


@register.filter
def filter_name(spec: FieldListFilter) -> str:
    names = {"is_barred": _("Barred"), "banned_until": _("Banned"), "saved_at": _("Saved")}
    return names.get(spec.field_path) or str(spec.title).capitalize()


@register.filter
def with_headings(cells: list[SafeString], headers: list[dict[str, Any]]) -> list[SafeString]:
    """A phone shows a row as a block, in which each cell has to say what it is."""
    return [
        mark_safe(cell.replace(">", format_html(' data-heading="{}">', capfirst(head["text"])), 1))
        for cell, head in zip(cells, headers, strict=True)
    ]


@register.simple_tag
def games_with_staff(matches: list[Match]) -> set[str]:
    """The ids of those that no moderator may end."""
    seated = Player.objects.filter(pk__in=[each for match in matches for each in match.players])
    staff = {player.pk for player in seated.select_related("account") if player.is_staff}
    return {match.id for match in matches if staff.intersection(match.players)}


@register.inclusion_tag("admin/health.html")
def health_panel() -> dict[str, Any]:
    return site_health()
