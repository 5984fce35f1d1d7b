"""What a profile shows of a player's learning."""

from typing import Any

from django import template

from game.learn.queries.chances import chances_over_time, halves_in_percent
from game.learn.queries.finale import has_won_finale
from game.models import Player

register = template.Library()

_GAMES_IN_TREND = 30


@register.simple_tag
def has_finished_course(player: Player) -> bool:
    return has_won_finale(player.pk)


@register.simple_tag
def chances_trend(player: Player) -> dict[str, Any] | None:
    games = chances_over_time(player.pk, _GAMES_IN_TREND)
    if not games:
        return None
    return {
        "games": games,
        "taken": sum(each.taken for each in games),
        "offered": sum(each.offered for each in games),
        "halves": halves_in_percent([(each.taken, each.offered) for each in games]),
    }
