"""The exact solution of the six-dot variants, over positions up to renaming the dots."""

from functools import cache
from typing import NamedTuple

from game.sim.position import Position
from game.sim.symmetry import LINE_COUNT, line_images, position_images
from game.sim.variants import Line, Variant, bits


class Verdict(NamedTuple):
    """What perfect play brings: the winner hurries and the loser delays."""

    wins: bool
    """Whether the player to move wins."""
    ends_in: int
    """Lines still to be drawn, the losing one included."""

    @property
    def merit(self) -> tuple[bool, int]:
        """Sorts verdicts from the mover's worst to their best."""
        return self.wins, -self.ends_in if self.wins else self.ends_in


POISON = Verdict(wins=False, ends_in=1)


class Solver:
    """Solves its variant when built; every question after that is a look-up."""

    def __init__(self, variant: Variant) -> None:
        if not variant.is_solved:
            raise ValueError(f"{variant.id} is too large to solve")
        self.variant = variant
        self._verdicts: dict[int, Verdict] = {}
        self.representatives: list[Position] = []
        """One unfinished position from each class of renamings."""
        self._solve(0, Position.start(variant))

    def verdict(self, position: Position) -> Verdict:
        """The outcome of an unfinished position, for the player to move."""
        return self._verdicts[int(position_images(position.owned).min())]

    def analyse(self, position: Position) -> dict[Line, Verdict]:
        """The outcome of each free line for whoever draws it; empty once the game is over."""
        if position.closed:
            return {}
        variant, mover = self.variant, position.turn
        verdicts = dict.fromkeys(variant.lines_in(position.free), POISON)
        safe = list(bits(position.safe(mover)))
        children = position_images(position.owned) | line_images()[safe] << LINE_COUNT * mover
        moves_again = variant.seat_at(position.ply + 1) == mover
        for index, key in zip(safe, children.min(axis=1).tolist(), strict=True):
            line = variant.lines[index]
            after = self._verdicts.get(key) or self._solve(key, position.play(*line))
            verdicts[line] = Verdict(after.wins == moves_again, after.ends_in + 1)
        return verdicts

    def _solve(self, key: int, position: Position) -> Verdict:
        best = max(self.analyse(position).values(), key=lambda verdict: verdict.merit)
        self._verdicts[key] = best
        self.representatives.append(position)
        return best


@cache
def solver_for(variant: Variant) -> Solver:
    return Solver(variant)
