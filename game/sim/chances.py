"""A player's chances in a solved game: the turns on which they had a winning line."""

from itertools import pairwise
from typing import NamedTuple

from game.sim.position import Position
from game.sim.review import positions_of, winner


class Chances(NamedTuple):
    taken: int
    """The times that the player drew a winning line."""
    missed: tuple[int, ...]
    """The number, from 1, of each line at which they had one and did not draw it."""

    @property
    def offered(self) -> int:
        return self.taken + len(self.missed)


def chances_in(game: Position, seat: int, start_ply: int = 0, loser: int | None = None) -> Chances:
    """Leaves out the first `start_ply` lines, which nobody chose.

    To resign or run out of time with a win to take, as `loser`, is to miss it.
    """
    positions = positions_of(game)[start_ply:]
    taken, missed = 0, []
    for before, after in pairwise(positions):
        if before.turn == seat and winner(before) == seat:
            if winner(after) == seat:
                taken += 1
            else:
                missed.append(after.ply)
    if not game.is_over and loser == game.turn == seat == winner(game):
        missed.append(game.ply + 1)
    return Chances(taken, tuple(missed))
