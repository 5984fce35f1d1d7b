"""Ratings as they stand, and whether another result would count."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.models import Player, Rating, RatingChange
from game.ratings.glicko import Estimate
from game.ratings.rules import DAY, MOST_RESULTS_A_DAY, estimate_at

Kind = RatingChange.Kind


def ratings_of(player_ids: Iterable[int], variant: str) -> dict[int, float]:
    """Has every player asked for: one without a result has a newcomer's rating."""
    found = dict.fromkeys(player_ids, Estimate().rating)
    stored = Rating.objects.filter(player__in=list(found), variant=variant)
    found.update(stored.values_list("player", "rating"))
    return found


def estimates_of(player: int) -> dict[str, Estimate]:
    """By variant, for those in which the player has a rating."""
    now = timezone.now()
    stored = Rating.objects.filter(player=player).order_by("pk")
    return {each.variant: estimate_at(each, now) for each in stored}


def kind_of_result(
    one: Player, other: Player | None, house_bot: str, at: datetime
) -> RatingChange.Kind:
    if one.is_barred or (other and other.is_barred):
        return Kind.BARRED
    same_two = RatingChange.objects.filter(player=one, opponent=other, house_bot=house_bot)
    counted = same_two.filter(kind=Kind.RESULT, step__isnull=False, made_at__gt=at - DAY)
    return Kind.TOO_MANY if counted.count() >= MOST_RESULTS_A_DAY else Kind.RESULT


def explain(kind: str) -> str | None:
    if kind == Kind.TOO_MANY:
        message = ngettext(
            "The same two players can have only %(most)d rated result in a day.",
            "The same two players can have only %(most)d rated results in a day.",
            MOST_RESULTS_A_DAY,
        )
        return message % {"most": MOST_RESULTS_A_DAY}
    if kind == Kind.BARRED:
        return _("A moderator has taken one of the players off the ratings.")
    return None
