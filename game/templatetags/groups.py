"""Lasting classes, on the pages of other features."""

from typing import Any

from django import template

from game.groups.queries import taught_by, with_pupil_counts
from game.models import Player

register = template.Library()


@register.simple_tag
def lasting_classes(player: Player | None) -> list[Any]:
    return list(with_pupil_counts(taught_by(player.pk))) if player and player.account_id else []
