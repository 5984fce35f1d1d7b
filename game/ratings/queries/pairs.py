"""Pairs of players whose rated results look traded."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.utils import timezone

from game.models import RatingChange, SuspectPair
from game.ratings.rules import LOOK_BACK
from game.sim.house_bots import HOUSE_BOTS

FEWEST_ODD_RESULTS = 3
MOST_LISTED = 1_000

Kind = RatingChange.Kind
IS_ODD = Q(is_short=True) | Q(is_repeat=True) | Q(kind=Kind.TOO_MANY)


def suspect_pairs() -> QuerySet[SuspectPair]:
    """Those with most odd results first."""
    return SuspectPair.objects.order_by("-odd", "-pk")[:MOST_LISTED]


def lapsed_suspects() -> QuerySet[SuspectPair]:
    return SuspectPair.objects.filter(recount_at__lte=timezone.now())


def figures_of(suspects: Iterable[SuspectPair]) -> list[dict[str, Any]]:
    """A pair whose oldest results have just lapsed may be suspect no longer."""
    sides = reduce(or_, map(sides_of, suspects), RatingChange.objects.none())
    return named(_by_pair(sides).filter(odd__gte=FEWEST_ODD_RESULTS))


def sides_of(pair: SuspectPair | RatingChange) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(
        player=pair.player_id, opponent=pair.opponent_id, house_bot=pair.house_bot
    )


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
    """Those with most odd results first."""
    recent = sides.filter(made_at__gt=timezone.now() - LOOK_BACK).exclude(kind=Kind.REFUND)
    pairs = recent.values("player", "player__name", "opponent", "opponent__name", "house_bot")
    return pairs.annotate(
        results=Count("pk"),
        scored=Sum("score"),
        gained=Sum("points"),
        short=Count("pk", filter=Q(is_short=True)),
        repeats=Count("pk", filter=Q(is_repeat=True)),
        over_limit=Count("pk", filter=Q(kind=Kind.TOO_MANY)),
        odd=Count("pk", filter=IS_ODD),
        latest=Max("made_at"),
    ).order_by("-odd", "-results", "-latest")
