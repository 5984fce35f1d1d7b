"""Each variant of Sim, as data."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

Line = tuple[int, int]
"""Two dots, the smaller first."""

LineSet = int
"""A bitmask in which bit `i` stands for `Variant.lines[i]`."""


def bits(mask: int) -> Iterator[int]:
    """The indices of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@dataclass(frozen=True, eq=False)
class Variant:
    id: str
    dots: int
    seats: int = 2
    colours: int = 2
    shape_size: int = 3
    """Joining this many dots fully in one colour loses."""
    lines_per_turn: int = 1

    @property
    def shares_colours(self) -> bool:
        """Whether the mover chooses a colour, rather than owning one."""
        return self.colours != self.seats

    @property
    def is_solved(self) -> bool:
        return self.dots == 6

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(combinations(range(self.dots), 2))

    @cached_property
    def all_lines(self) -> LineSet:
        return (1 << len(self.lines)) - 1

    @cached_property
    def line_bit(self) -> tuple[tuple[LineSet, ...], ...]:
        """`line_bit[a][b]` is the set of that one line, in either order; empty if `a == b`."""
        table = [[0] * self.dots for _ in range(self.dots)]
        for index, (a, b) in enumerate(self.lines):
            table[a][b] = table[b][a] = 1 << index
        return tuple(map(tuple, table))

    def lines_in(self, lines: LineSet) -> list[Line]:
        return [self.lines[index] for index in bits(lines)]

    def seat_at(self, ply: int) -> int:
        """The seat that draws the next line once `ply` lines are drawn."""
        return ply // self.lines_per_turn % self.seats


CLASSIC = Variant("classic", dots=6)
TWO_LINES = Variant("two-lines", dots=6, lines_per_turn=2)
THREE_PLAYERS = Variant("three-players", dots=17, seats=3, colours=3)
SHARED_COLOURS = Variant("shared-colours", dots=17, colours=3)
BIG = Variant("big", dots=18, shape_size=4)

VARIANTS = {each.id: each for each in (CLASSIC, TWO_LINES, THREE_PLAYERS, SHARED_COLOURS, BIG)}
