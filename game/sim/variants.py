"""The rules of a game as a value, and the one list of the variants that can be played."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

from game.sim.lines import Line, LineBits, LineSet, bits
from game.sim.shapes import FOUR, TRIANGLE, Shape

Goal = Literal["avoid", "make"]
"""Whoever completes the shape loses if the goal is to avoid it, and wins if it is to make it."""


@dataclass(frozen=True, eq=False)
class Variant:
    id: str
    dots: int
    shape: Shape = TRIANGLE
    goal: Goal = "avoid"
    shared_pens: int = 0
    """How many colours every player may draw in. With none, each seat has a pen of its own."""
    seats: int = 2
    lines_per_turn: int = 1

    @cached_property
    def colours(self) -> int:
        return self.shared_pens or self.seats

    @cached_property
    def shares_colours(self) -> bool:
        return self.shared_pens > 0

    @cached_property
    def has_exact_analysis(self) -> bool:
        """Whether the solver knows who wins from every position."""
        rules = (self.dots, self.shape, self.goal, self.shared_pens, self.seats)
        return rules == (6, TRIANGLE, "avoid", 0, 2)

    @property
    def answers_at_once(self) -> bool:
        """Whether the AI's move is a look-up, quick enough to make while a move is stored."""
        return self.has_exact_analysis

    @property
    def is_large(self) -> bool:
        """Whether a game is long, and has too many lines to show each free one.

        Who starts matters little there, so one game is a fair match.
        """
        return self.dots > 8

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(combinations(range(self.dots), 2))

    @cached_property
    def all_lines(self) -> LineSet:
        return (1 << len(self.lines)) - 1

    @cached_property
    def line_bit(self) -> LineBits:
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
THREE_PLAYERS = Variant("three-players", dots=17, seats=3)
SHARED_COLOURS = Variant("shared-colours", dots=17, shared_pens=3)
BIG = Variant("big", dots=18, shape=FOUR)

VARIANTS = {each.id: each for each in (CLASSIC, TWO_LINES, THREE_PLAYERS, SHARED_COLOURS, BIG)}
TWO_SEAT_VARIANTS = {name: each for name, each in VARIANTS.items() if each.seats == 2}
"""Those that can be paired and rated."""
EXACT_VARIANTS = {name: each for name, each in VARIANTS.items() if each.has_exact_analysis}
