"""What a player has found out. A guess is an `Attempt`, and opens the board's answer to them."""

from collections import Counter
from typing import Literal, NamedTuple

from django.db.models import Count, QuerySet

from game.learn.actions.progress import after_exercise
from game.learn.queries.progress import attempts_of
from game.models import Attempt, Game, Player
from game.play.queries.games import games_of
from game.play.solutions import known_solution
from game.sim.solver import Solution
from game.sim.variants import Variant

Guess = Literal["first", "second", "draw"]

_KIND = "board"
_WINNERS: dict[int | None, Guess] = {1: "first", 0: "second", None: "draw"}
"""By the seat that lost."""


class Finding(NamedTuple):
    guess: str
    solution: Solution | None
    """None while it is being worked out."""

    @property
    def state(self) -> str:
        """The winner, or else `working` or `unsolved`."""
        return (self.solution.winner or "unsolved") if self.solution else "working"

    @property
    def is_right(self) -> bool:
        return self.guess == self.state


def record_guess(player: Player, board: Variant, guess: Guess) -> str:
    """Returns the guess that stands, which is the first. Call it in a transaction."""
    attempt, is_new = Attempt.objects.get_or_create(
        player=player, kind=_KIND, key=board.id, defaults={"trail": guess, "is_solved": True}
    )
    for step in after_exercise if is_new else ():
        step(player.pk)
    return attempt.trail


def guesses_of(player: int | None) -> dict[str, str]:
    """By the variant's id."""
    return {board: attempt.trail for board, attempt in attempts_of(player, _KIND).items()}


def finding(board: Variant, guess: str = "") -> Finding:
    """Never waits for the solver."""
    return Finding(guess, known_solution(board))


def played_out(player: int, board: Variant) -> QuerySet[Game]:
    """Their games on it that ended with a shape or a full board."""
    return games_of(player).filter(variant=board.id, reason__in=("closed", "full"), start_ply=0)


def evidence_of(player: int | None, board: Variant) -> Counter[Guess]:
    """How those games ended."""
    if player is None:
        return Counter()
    losers = played_out(player, board).order_by().values_list("loser").annotate(Count("pk"))
    return Counter({_WINNERS[loser]: games for loser, games in losers})
