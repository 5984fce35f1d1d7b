"""The shapes that end a game, and how each is found in one colour's lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from game.sim.lines import Line, LineSet, bits, line_bits

Joined = Sequence[int]
"""For each dot, a bitmask of the dots that one colour joins to it."""


class Placing(NamedTuple):
    """One place on a board where a shape can lie."""

    dots: tuple[int, ...]
    """In the order that `Shape.sides` refers to."""
    lines: LineSet


@dataclass(frozen=True, eq=False)
class Shape:
    id: str
    dots: int
    sides: tuple[Line, ...]
    """Its lines, if its dots are numbered from 0. Other lines among those dots do not matter."""
    ramsey_number: int
    """The fewest dots on which two colours cannot fill the board and both avoid it."""

    def lines_on(self, dots: Sequence[int]) -> list[Line]:
        """Its sides, when it lies on the dots of a `Placing`."""
        return [(min(dots[i], dots[j]), max(dots[i], dots[j])) for i, j in self.sides]

    def last_sides(self, owned: LineSet, joined: Joined, a: int, b: int) -> LineSet:
        """The lines that become the last missing side of a shape once `a`–`b` is added."""
        lacking = ~(owned | line_bits(len(joined))[a][b])
        sides = 0
        for placing in _placings_through(self, len(joined), a, b):
            if (missing := placing.lines & lacking).bit_count() == 1:
                sides |= missing
        return sides

    def closed_by(self, owned: LineSet, board_dots: int, a: int, b: int) -> tuple[int, ...]:
        """The first shape, in dot order, whose last missing side is `a`–`b`."""
        lacking = ~(owned | line_bits(board_dots)[a][b])
        through = _placings_through(self, board_dots, a, b)
        return next(placing.dots for placing in through if not placing.lines & lacking)


class FullyJoined(Shape):
    """Three or four dots, each joined to all the others."""

    def last_sides(self, owned: LineSet, joined: Joined, a: int, b: int) -> LineSet:
        """Looks only at the line's neighbours: on 18 dots it is a side of 120 shapes."""
        line_bit, sides = line_bits(len(joined)), 0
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


@cache
def placings(shape: Shape, board_dots: int) -> list[Placing]:
    """Every one on the board, in dot order."""
    orders: dict[frozenset[Line], tuple[int, ...]] = {}
    for order in permutations(range(shape.dots)):
        orders.setdefault(frozenset(shape.lines_on(order)), order)
    line_bit = line_bits(board_dots)
    return [
        Placing(dots, sum(line_bit[dots[i]][dots[j]] for i, j in shape.sides))
        for chosen in combinations(range(board_dots), shape.dots)
        for order in orders.values()
        for dots in [tuple(chosen[index] for index in order)]
    ]


@cache
def _placings_through(shape: Shape, board_dots: int, a: int, b: int) -> list[Placing]:
    line = line_bits(board_dots)[a][b]
    return [placing for placing in placings(shape, board_dots) if placing.lines & line]


TRIANGLE = FullyJoined("triangle", 3, ((0, 1), (1, 2), (0, 2)), ramsey_number=6)
SQUARE = Shape("square", 4, ((0, 1), (1, 2), (2, 3), (0, 3)), ramsey_number=6)
PATH = Shape("path", 4, ((0, 1), (1, 2), (2, 3)), ramsey_number=5)
STAR = Shape("star", 4, ((0, 1), (0, 2), (0, 3)), ramsey_number=6)
FOUR = FullyJoined("four", 4, tuple(combinations(range(4), 2)), ramsey_number=18)

SHAPES = {shape.id: shape for shape in (TRIANGLE, SQUARE, PATH, STAR, FOUR)}
