"""The finisher's step for rated matches.

A transaction that ends games holds their rows, so waiting there for anyone's rating could
deadlock with another process. It stores the result, which needs no lock, and applies it at once
if the lock is free. If not, the next holder does, or else `game.ratings.runner`.
"""

from itertools import groupby
from operator import attrgetter

from django.db.models import Max, QuerySet
from django.utils import timezone

from game.live.jobs import wake_jobs
from game.models import Rating, RatingChange
from game.players.actions.lock import try_lock
from game.ratings.glicko import LEAST_DEVIATION, Estimate
from game.ratings.queries.current import kind_of_result
from game.ratings.rules import count_result, estimate_at, new_rating, place_on_board
from game.referee import series
from game.referee.match import Match
from game.sim.house_bots import HOUSE_BOTS


def rate_match(match: Match) -> None:
    if not match.terms.rated or match.loser is None or not series.is_match_over(match):
        return
    winner, now = series.match_winner(match), timezone.now()
    house_bot = match.terms.house_bot or ""
    if len(set(match.players)) != (1 if house_bot else 2):
        return
    fixed_rating = HOUSE_BOTS[house_bot].rating(match.variant.id) if house_bot else 0
    RatingChange.objects.bulk_create(
        RatingChange(
            player_id=seat.player,
            opponent_id=match.seats[1 - number].player,
            house_bot=house_bot,
            opponent_rating=fixed_rating,
            variant=match.variant.id,
            game=match.id,
            score=0.5 if winner is None else float(number == winner),
            made_at=now,
        )
        for number, seat in enumerate(match.seats)
        if seat.player is not None
    )
    apply_if_free()
    wake_jobs(RatingChange)


def waiting_changes() -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(step=None).exclude(opponent=None, house_bot="")


def apply_if_free() -> None:
    if try_lock():
        apply_waiting()


def apply_waiting() -> None:
    waiting = waiting_changes().select_related("player", "opponent").order_by("made_at", "game")
    for _game, sides in groupby(waiting, attrgetter("game")):
        _apply(list(sides))


def next_step() -> int:
    return int(RatingChange.objects.aggregate(last=Max("step"))["last"] or 0) + 1


def _apply(sides: list[RatingChange]) -> None:
    first, step = sides[0], next_step()
    variant, at = first.variant, first.made_at
    ratings = {side.player_id: new_rating(side.player_id, variant) for side in sides}
    found = Rating.objects.filter(player__in=list(ratings), variant=variant)
    ratings.update((each.player_id, each) for each in found)
    before = {player: estimate_at(stored, at) for player, stored in ratings.items()}
    kind = kind_of_result(first.player, first.opponent, first.house_bot, at)
    for side in sides:
        side.kind, side.step = kind, step
        if side.opponent:
            side.is_against_person, opponent = not side.opponent.is_bot, before[side.opponent.pk]
        else:
            opponent = Estimate(side.opponent_rating, LEAST_DEVIATION)
        _apply_side(side, ratings[side.player_id], opponent)


def _apply_side(side: RatingChange, stored: Rating, opponent: Estimate) -> None:
    before = stored.rating
    if side.kind == RatingChange.Kind.RESULT:
        count_result(stored, side, opponent)
        place_on_board(stored, side.player)
        stored.save()
    side.opponent_rating, side.opponent_deviation = opponent.rating, opponent.deviation
    side.points = stored.rating - before
    side.rating, side.deviation = stored.rating, stored.deviation
    side.save()
