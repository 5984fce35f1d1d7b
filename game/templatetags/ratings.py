"""A profile's ratings, each with its chart."""

import math
from itertools import pairwise
from typing import Any

from django import template
from django.urls import reverse

from game.models import Player
from game.play.views.variants import DESCRIPTIONS
from game.ratings.queries.history import History, histories_of

register = template.Library()

_GRID_STEPS = (25, 50, 100, 200, 500, 1000)
_MOST_GRID_GAPS = 3


@register.inclusion_tag("ratings/profile.html")
def rating_charts(player: Player) -> dict[str, Any]:
    board = reverse("bot-ratings" if player.is_bot else "ratings")
    return {
        "board": board,
        "charts": [_chart(each) for each in histories_of(player) if each.points],
    }


def _chart(history: History) -> dict[str, Any]:
    """Results are evenly spaced. It is in percentages, so that text keeps its size."""
    ratings = [rating for _when, rating in history.points]
    low, high = min(ratings), max(ratings)
    fitting = (step for step in _GRID_STEPS if high - low <= step * _MOST_GRID_GAPS)
    step = next(fitting, _GRID_STEPS[-1])
    bottom, top = math.floor(low / step) * step, math.ceil((high + 1) / step) * step

    def height(rating: float) -> str:
        return f"{94 - 88 * (rating - bottom) / (top - bottom):.1f}%"

    gap = 100 / (len(ratings) - 1)
    points = [(f"{index * gap:.1f}%", height(rating)) for index, rating in enumerate(ratings)]
    return {
        "history": history,
        "name": DESCRIPTIONS[history.stored.variant].name,
        "rating": round(history.now.rating),
        "start": round(ratings[0]),
        "low": round(low),
        "high": round(high),
        "first": history.points[0][0],
        "last": history.points[-1][0],
        "grid": [(rating, height(rating)) for rating in range(bottom, top + 1, step)],
        "strokes": [(*start, *end) for start, end in pairwise(points)],
        "end": points[-1],
    }
