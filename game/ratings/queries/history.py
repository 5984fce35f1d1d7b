"""One player's ratings over time, for their profile and their data download."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Sum
from django.utils import timezone

from game.models import Player, Rating, RatingChange
from game.ratings.glicko import Estimate
from game.ratings.queries.boards import PAGE_SIZE, Row, row_of
from game.ratings.rules import LOOK_BACK, estimate_at

Kind = RatingChange.Kind

CHANGES_CHARTED = 100


class History(NamedTuple):
    stored: Rating
    now: Estimate
    row: Row | None
    points: list[tuple[datetime, float]]
    """The rating before the first change that is charted, and after each."""
    refunded: int
    """The points that rulings have given back lately."""

    @property
    def board_page(self) -> int:
        return (self.row.rank - 1) // PAGE_SIZE + 1 if self.row else 1


def histories_of(player: Player) -> list[History]:
    """Most played variant first."""
    now = timezone.now()
    return [
        History(
            stored, estimate_at(stored, now), row_of(stored), _points(stored), _refunded(stored)
        )
        for stored in player.ratings.order_by("-results", "pk")
    ]


def _points(stored: Rating) -> list[tuple[datetime, float]]:
    own = RatingChange.objects.filter(player=stored.player_id, variant=stored.variant)
    applied = own.filter(step__isnull=False, kind__in=(Kind.RESULT, Kind.REFUND)).order_by("-step")
    latest = list(applied.values_list("made_at", "rating", "points")[:CHANGES_CHARTED])[::-1]
    start = [(when, rating - points) for when, rating, points in latest[:1]]
    return start + [(when, rating) for when, rating, _points in latest]


def _refunded(stored: Rating) -> int:
    own = RatingChange.objects.filter(player=stored.player_id, variant=stored.variant)
    recent = own.filter(kind=Kind.REFUND, made_at__gt=timezone.now() - LOOK_BACK)
    return max(0, round(recent.aggregate(total=Sum("points", default=0.0))["total"]))


def rating_data(player: Player) -> dict[str, Any]:
    return {
        "ratings": list(
            player.ratings.order_by("pk").values(
                *("variant", "rating", "deviation", "volatility", "played_at"),
                *("results", "results_against_people", "hard_positions", "hard_finds", "surprise"),
            )
        ),
        "rating_changes": list(
            player.rating_changes.order_by("step").values(
                *("variant", "kind", "game", "made_at", "score", "points", "rating", "deviation"),
                *("house_bot", "opponent_rating", "opponent_deviation", "is_short", "is_repeat"),
                *("hard_chances", "hard_finds"),
                opponent_name=F("opponent__name"),
            )
        ),
    }
