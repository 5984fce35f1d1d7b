"""Working every rating out again from the stored results and refunds."""

from itertools import groupby
from operator import attrgetter

from game.models import Player, Rating, RatingChange
from game.players.actions.lock import one_at_a_time
from game.ratings.actions.rate import apply_waiting
from game.ratings.glicko import Estimate
from game.ratings.rules import count_result, estimate_at, new_rating, place_on_board

Kind = RatingChange.Kind

_RECOMPUTED = (
    *("rating", "deviation", "volatility"),
    *("played_at", "results", "results_against_people"),
)
_values = attrgetter(*_RECOMPUTED)


def recompute(*, store: bool = False) -> list[Rating]:
    """The right value of each rating that is wrong or missing. It corrects them if `store`."""
    with one_at_a_time():
        apply_waiting()
        stored = {(each.player_id, each.variant): each for each in Rating.objects.all()}
        replayed = _replay()
        wrong = []
        for key in sorted({*stored, *replayed}):
            found, right = (
                stored.get(key) or new_rating(*key),
                replayed.get(key) or new_rating(*key),
            )
            if _values(found) != _values(right):
                for name in _RECOMPUTED:
                    setattr(found, name, getattr(right, name))
                wrong.append(found)
        for each in wrong if store else ():
            place_on_board(each, Player.objects.get(pk=each.player_id))
            each.save()
    return wrong


def _replay() -> dict[tuple[int, str], Rating]:
    """An opponent's rating is the replayed one, unless they are a house bot or deleted."""
    ratings: dict[tuple[int, str], Rating] = {}
    applied = RatingChange.objects.filter(step__isnull=False, kind__in=(Kind.RESULT, Kind.REFUND))
    for _step, group in groupby(applied.order_by("step").iterator(), attrgetter("step")):
        sides = []
        for side in group:
            key = side.player_id, side.variant
            sides.append((side, ratings.get(key) or ratings.setdefault(key, new_rating(*key))))
        before: dict[int | None, Estimate] = {
            side.player_id: estimate_at(rating, side.made_at) for side, rating in sides
        }
        for side, rating in sides:
            if side.kind == Kind.REFUND:
                rating.rating += side.points
            else:
                copied = Estimate(side.opponent_rating, side.opponent_deviation)
                count_result(rating, side, before.get(side.opponent_id, copied))
    return ratings
