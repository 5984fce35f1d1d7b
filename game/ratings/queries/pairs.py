"""Pairs of players whose rated results look traded."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet, Sum
from django.utils import timezone

from game.models import RatingChange
from game.ratings.rules import LOOK_BACK
from game.sim.house_bots import HOUSE_BOTS

FEWEST_ODD_RESULTS = 3

Kind = RatingChange.Kind


def suspect_pairs() -> QuerySet[Any, Any]:
    """Each pair once, from the side of the older player."""
    once = Q(player__lt=F("opponent")) | ~Q(house_bot="")
    return _by_pair(RatingChange.objects.filter(once)).filter(odd__gte=FEWEST_ODD_RESULTS)


def pairs_of(player: int) -> QuerySet[Any, Any]:
    return _by_pair(RatingChange.objects.filter(player=player))


def named(pairs: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """With `opponent_name`, which is None for someone who has been deleted."""
    bots = {bot.id: bot.name for bot in HOUSE_BOTS.values()}
    return [
        {**pair, "opponent_name": bots.get(pair["house_bot"], pair["opponent__name"])}
        for pair in pairs
    ]


def _by_pair(sides: QuerySet[RatingChange]) -> QuerySet[Any, Any]:
    """Those with most odd results first: short ones, repeats, and those over the daily limit."""
    recent = sides.filter(made_at__gt=timezone.now() - LOOK_BACK).exclude(kind=Kind.REFUND)
    pairs = recent.values("player", "player__name", "opponent", "opponent__name", "house_bot")
    return pairs.annotate(
        results=Count("pk"),
        scored=Sum("score"),
        gained=Sum("points"),
        short=Count("pk", filter=Q(is_short=True)),
        repeats=Count("pk", filter=Q(is_repeat=True)),
        over_limit=Count("pk", filter=Q(kind=Kind.TOO_MANY)),
        odd=Count("pk", filter=Q(is_short=True) | Q(is_repeat=True) | Q(kind=Kind.TOO_MANY)),
        latest=Max("made_at"),
    ).order_by("-odd", "-results", "-latest")
