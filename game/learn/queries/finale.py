"""The course's finale: classic practice games against `hard`, moving second and unaided."""

from django.db.models import QuerySet

from game.models import Game
from game.play.queries.games import recorded
from game.sim.variants import CLASSIC

WINS_NEEDED = 3


def finale_games(player: int) -> QuerySet[Game]:
    games = Game.objects.filter(player1=player, mode="practice", level="hard", variant=CLASSIC.id)
    # A game with no times is from before hints and undo were recorded.
    return recorded(games).exclude(times="")


def unfinished_finale_games(player: int) -> QuerySet[Game]:
    return finale_games(player).filter(finished_at=None)


def has_won_finale(player: int | None) -> bool:
    return finale_wins(player) == WINS_NEEDED


def finale_wins(player: int | None) -> int:
    """No more than are needed."""
    return finale_games(player).filter(loser=0)[:WINS_NEEDED].count() if player else 0
