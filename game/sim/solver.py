"""The exact solution of the six-dot variants, over positions up to renaming the dots."""

from functools import cache
from typing import NamedTuple

from game.sim.lines import Line, bits
from game.sim.position import Position
from game.sim.symmetry import LINE_COUNT, line_images, position_images
from game.sim.variants import Variant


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


class PositionClass(NamedTuple):
    """The unfinished positions that differ only in the names of the dots."""

    example: Position
    verdict: Verdict
    following: tuple[int, ...]
    """The class that each safe line of `example` leads to, in the order of `safe_moves`."""


def class_of(position: Position) -> int:
    return int(position_images(position.owned).min())


def following_classes(position: Position) -> list[int]:
    """The class that each safe line leads to, in the order of `safe_moves`."""
    mover = position.turn
    safe = list(bits(position.safe(mover)))
    images = position_images(position.owned) | line_images()[safe] << LINE_COUNT * mover
    keys: list[int] = images.min(axis=1).tolist()
    return keys


class Solver:
    """Solves its variant when built; every question after that is a look-up."""

    def __init__(self, variant: Variant) -> None:
        if not variant.has_exact_analysis:
            raise ValueError(f"{variant.id} has no exact analysis")
        self.variant = variant
        self.classes: dict[int, PositionClass] = {}
        """By `class_of`. Each comes after all the classes that it leads to."""
        self._solve(0, Position.start(variant))

    @property
    def representatives(self) -> list[Position]:
        """One unfinished position from each class of renamings."""
        return [each.example for each in self.classes.values()]

    def verdict(self, position: Position) -> Verdict:
        """The outcome of an unfinished position, for the player to move."""
        return self.classes[class_of(position)].verdict

    def analyse(self, position: Position) -> dict[Line, Verdict]:
        """The outcome of each free line for whoever draws it; empty once the game is over."""
        return {} if position.is_over else self._analyse(position, following_classes(position))

    def _analyse(self, position: Position, following: list[int]) -> dict[Line, Verdict]:
        variant, mover = self.variant, position.turn
        verdicts = dict.fromkeys(variant.lines_in(position.free), POISON)
        moves_again = variant.seat_at(position.ply + 1) == mover
        for line, key in zip(variant.lines_in(position.safe(mover)), following, strict=True):
            after = (self.classes.get(key) or self._solve(key, position.play(*line))).verdict
            verdicts[line] = Verdict(after.wins == moves_again, after.ends_in + 1)
        return verdicts

    def _solve(self, key: int, position: Position) -> PositionClass:
        following = following_classes(position)
        best = max(self._analyse(position, following).values(), key=lambda verdict: verdict.merit)
        self.classes[key] = PositionClass(position, best, tuple(following))
        return self.classes[key]


@cache
def solver_for(variant: Variant) -> Solver:
    return Solver(variant)
