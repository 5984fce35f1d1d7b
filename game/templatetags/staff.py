"""Words for the staff pages, in place of stored codes."""

from django import template
from django.contrib.admin import FieldListFilter
from django.utils.translation import gettext as _

from game.play.views.variants import DESCRIPTIONS

register = template.Library()


@register.filter
def variant_name(variant: str) -> str:
    return str(DESCRIPTIONS[variant].name)


@register.filter
def filter_name(spec: FieldListFilter) -> str:
    names = {"is_barred": _("Barred"), "banned_until": _("Banned"), "saved_at": _("Saved")}
    return names.get(spec.field_path) or str(spec.title).capitalize()
