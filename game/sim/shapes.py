"""The shapes that end a game, and how each is found in one colour's lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from game.sim.lines import LineBits, LineSet, bits

Joined = Sequence[int]
"""For each dot, a bitmask of the dots that one colour joins to it."""


@dataclass(frozen=True)
class Shape:
    """Three or four dots, each joined to all the others."""

    id: str
    dots: int

    def last_sides(self, line_bit: LineBits, joined: Joined, a: int, b: int) -> LineSet:
        """The lines that become the last missing side of a shape once `a`–`b` is added."""
        sides = 0
        if self.dots == 3:
            beside_a, beside_b = joined[a], joined[b]
        else:
            beside_a = beside_b = 0
            apexes = list(bits(joined[a] & joined[b]))
            for apex in apexes:
                beside_a |= joined[a] & joined[apex]
                beside_b |= joined[b] & joined[apex]
            for c, d in combinations(apexes, 2):
                sides |= line_bit[c][d]
        for dot in bits(beside_a):
            sides |= line_bit[b][dot]
        for dot in bits(beside_b):
            sides |= line_bit[a][dot]
        return sides

    def closed_by(self, joined: Joined, a: int, b: int) -> tuple[int, ...]:
        """The first shape, in dot order, whose last missing side is `a`–`b`."""
        return next(
            tuple(sorted((a, b, *others)))
            for others in combinations(bits(joined[a] & joined[b]), self.dots - 2)
            if all(joined[c] >> d & 1 for c, d in combinations(others, 2))
        )


TRIANGLE = Shape("triangle", dots=3)
FOUR = Shape("four", dots=4)
