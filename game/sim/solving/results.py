"""What solving gives: a verdict on a position, and a solution of a board."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.sim.variants import Variant

Outcome = Literal["win", "draw", "loss"]
Winner = Literal["first", "second", "draw"]

Progress = Callable[[float, int], None] | None
"""Is told the share of the work that is done, and how many positions that took."""

_LATEST = 100
"""A score is this less the number of the game's last line: above 0 for a win, below for a loss,
and 0 for a draw. So the best score hurries a win and delays a loss."""


class TooLarge(ValueError):
    """The board cannot be solved within the bounds, or without Numba."""


class Verdict(NamedTuple):
    """What perfect play brings: the winner hurries and the loser delays."""

    outcome: Outcome
    """For the player to move."""
    ends_in: int
    """Lines still to be drawn, the last one included."""

    @property
    def wins(self) -> bool:
        return self.outcome == "win"

    @property
    def merit(self) -> int:
        """Sorts verdicts from the mover's worst to their best."""
        return {"win": 1, "draw": 0, "loss": -1}[self.outcome] * (_LATEST - self.ends_in)


class Solution(NamedTuple):
    """Perfect play from the empty board. Whatever is not proved is None."""

    winner: Winner | None = None
    ends_on: int | None = None
    """The number of the last line."""
    positions: int | None = None
    """The unfinished ones, up to renaming the dots."""


WINNERS: dict[Outcome, Winner] = {"win": "first", "draw": "draw", "loss": "second"}


def closing_score(variant: Variant, ply: int) -> int:
    """For whoever closes the shape once `ply` lines are drawn."""
    return (_LATEST - ply - 1) * (1 if variant.goal == "make" else -1)


def verdict_of(score: int, variant: Variant, ply: int) -> Verdict:
    if not score:
        return Verdict("draw", len(variant.lines) - ply)
    return Verdict("win" if score > 0 else "loss", _LATEST - abs(score) - ply)
