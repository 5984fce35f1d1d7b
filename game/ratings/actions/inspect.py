"""Looking over rated matches for moderators, a little after they end, so that no move waits."""

from django.db.models import Count, Min, Q
from django.utils import timezone

from game.models import Game, Rating, RatingChange, SuspectPair
from game.play.queries.games import as_matches, load_matches
from game.players.actions.lock import try_lock
from game.ratings.evidence import is_short, shape_of
from game.ratings.queries.pairs import FEWEST_ODD_RESULTS, IS_ODD, lapsed_suspects, sides_of
from game.ratings.rules import LOOK_BACK
from game.referee.match import Match
from game.sim.suspicion import hard_positions, surprise_of

RESULTS_WEIGHED = 20

_SIDES_AT_ONCE = 2
_PAIRS_AT_ONCE = 10
_NO_GAMES = "-"


def inspect_next() -> list[RatingChange]:
    """The oldest few that are applied and not yet inspected, with their findings. It only reads."""
    waiting = RatingChange.objects.filter(~Q(kind="refund") & Q(shapes=""), step__isnull=False)
    sides = list(waiting.select_related("player").order_by("pk")[:_SIDES_AT_ONCE])
    for side in sides:
        games = _games_of_match(side.game)
        side.shapes = " ".join(shape_of(game.position) for game in games) or _NO_GAMES
        side.is_short = any(is_short(game.position) for game in games)
        tests = [
            test
            for game in games
            if game.variant.has_exact_analysis and not side.player.is_bot
            for seat in game.seats_of(side.player_id)
            for test in hard_positions(game.position, seat)
        ]
        side.hard_chances = [chance for chance, _found in tests]
        side.hard_finds = sum(found for _chance, found in tests)
    return sides


def _games_of_match(last_id: str) -> list[Match]:
    for last in load_matches([last_id]):
        rounds = (last.round - last.terms.number + 1, last.round)
        return as_matches(Game.objects.filter(series=last.series, round__range=rounds))
    return []


def store_findings(sides: list[RatingChange]) -> bool:
    """False if the lock was taken, so that they are to be inspected again."""
    if not try_lock():
        return False
    for side in sides:
        RatingChange.objects.filter(pk=side.pk).update(
            shapes=side.shapes,
            is_short=side.is_short,
            is_repeat=_is_repeat(side),
            hard_chances=side.hard_chances,
            hard_finds=side.hard_finds,
        )
        # Each pair once, from the side of the older player.
        if side.house_bot or side.player_id < (side.opponent_id or 0):
            recount(side)
        if side.hard_chances:
            _weigh_latest(side.player_id, side.variant)
    return True


def recount(pair: SuspectPair | RatingChange) -> None:
    """Lists the two as suspects, or takes them off the list. Hold the lock of `try_lock`."""
    recent = sides_of(pair).filter(IS_ODD, made_at__gt=timezone.now() - LOOK_BACK)
    found = recent.aggregate(odd=Count("pk"), oldest=Min("made_at"))
    two = {key: getattr(pair, key) for key in ("player_id", "opponent_id", "house_bot")}
    if found["odd"] < FEWEST_ODD_RESULTS:
        SuspectPair.objects.filter(**two).delete()
    else:
        figures = {"odd": found["odd"], "recount_at": found["oldest"] + LOOK_BACK}
        SuspectPair.objects.update_or_create(figures, **two)


def recount_lapsed() -> None:
    """A few, if the lock is free."""
    if try_lock():
        for pair in lapsed_suspects()[:_PAIRS_AT_ONCE]:
            recount(pair)


def _is_repeat(side: RatingChange) -> bool:
    """Whether these two have played one of its games before, or played the same one twice in it."""
    earlier = sides_of(side).filter(pk__lt=side.pk, made_at__gt=side.made_at - LOOK_BACK)
    seen = {shape for each in earlier.values_list("shapes", flat=True) for shape in each.split()}
    shapes = side.shapes.split()
    return len(set(shapes) - seen) < len(shapes)


def _weigh_latest(player: int, variant: str) -> None:
    own = RatingChange.objects.filter(player=player, variant=variant).exclude(shapes="")
    latest = own.order_by("-step").values_list("hard_chances", "hard_finds")[:RESULTS_WEIGHED]
    chances = [chance for of_match, _finds in latest for chance in of_match]
    finds = sum(found for _chances, found in latest)
    Rating.objects.filter(player=player, variant=variant).update(
        hard_positions=len(chances), hard_finds=finds, surprise=surprise_of(chances, finds)
    )
