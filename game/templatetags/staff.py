"""Words for the staff pages, in place of stored codes."""

from django import template

from game.play.views.variants import DESCRIPTIONS

register = template.Library()


@register.filter
def variant_name(variant: str) -> str:
    return str(DESCRIPTIONS[variant].name)
