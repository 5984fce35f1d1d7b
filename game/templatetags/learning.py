"""What a profile shows of a player's learning."""

from typing import Any

from django import template

from game.learn.queries.chances import chances_over_time
from game.learn.queries.finale import WINS_NEEDED, finale_wins
from game.models import Player
from game.sim.chances import Chances

register = template.Library()

_GAMES_IN_TREND = 30
_FEWEST_TO_COMPARE = 6


@register.simple_tag
def has_finished_course(player: Player) -> bool:
    return finale_wins(player.pk) == WINS_NEEDED


def _percent_taken(games: list[Chances]) -> int:
    return round(100 * sum(each.taken for each in games) / sum(each.offered for each in games))


@register.simple_tag
def chances_trend(player: Player) -> dict[str, Any] | None:
    games = chances_over_time(player.pk, _GAMES_IN_TREND)
    if not games:
        return None
    half = len(games) // 2
    halves = (games[:half], games[half:]) if len(games) >= _FEWEST_TO_COMPARE else ()
    return {
        "games": games,
        "taken": sum(each.taken for each in games),
        "offered": sum(each.offered for each in games),
        "halves": [_percent_taken(each) for each in halves],
    }
