"""The rules of a game as a value, and the one list of the variants that can be played."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product
from typing import Literal

from game.sim.lines import Line, LineBits, LineSet, bits, line_bits
from game.sim.shapes import FOUR, PATH, SHAPES, STAR, TRIANGLE, Shape

Goal = Literal["avoid", "make"]
"""Whoever completes the shape loses if the goal is to avoid it, and wins if it is to make it."""
GOALS: tuple[Goal, ...] = ("avoid", "make")

FEWEST_DOTS, MOST_DOTS_PLAYED, MOST_DOTS_SOLVED = 4, 8, 9

_BOARD_ID = re.compile(r"([0-9]{1,3})-([a-z]+)-([a-z]+)(-one-pen)?")


class BadVariant(ValueError):
    """The message says what is wrong with it, in English."""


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

    def __repr__(self) -> str:
        return f"<Variant {self.id}>"

    def __reduce__(self) -> tuple[object, ...]:
        """Variants are compared by identity, so a copy must be the very same object."""
        return variant_named, (self.id, MOST_DOTS_SOLVED)

    @cached_property
    def colours(self) -> int:
        return self.shared_pens or self.seats

    @cached_property
    def shares_colours(self) -> bool:
        return self.shared_pens > 0

    @cached_property
    def has_classic_rules(self) -> bool:
        """Whether it is `classic` or `two-lines`, which the advice and the traps are made for."""
        rules = (self.dots, self.shape, self.goal, self.shared_pens, self.seats)
        return rules == (6, TRIANGLE, "avoid", 0, 2)

    @cached_property
    def is_sparse(self) -> bool:
        """Whether positions are few: there is one colour, or the shape comes early."""
        return self.colours == 1 or self.shape in (PATH, STAR)

    @cached_property
    def has_exact_analysis(self) -> bool:
        """Whether the solver keeps a table of who wins from every position."""
        return self.dots <= (8 if self.is_sparse else 7)

    @property
    def answers_at_once(self) -> bool:
        """Whether the AI's move is a look-up, quick enough to make while a move is stored.

        That includes the first time, when the table has to be worked out.
        """
        return self.has_classic_rules or self.dots <= 5

    @property
    def can_be_drawn(self) -> bool:
        """Whether the board can fill up with no shape on it. One colour always makes one."""
        return self.colours == 2 and self.dots < self.shape.ramsey_number

    @property
    def is_large(self) -> bool:
        """Whether a game is long, and has too many lines to show each free one.

        Who starts matters little there, so one game is a fair match.
        """
        return self.dots > MOST_DOTS_SOLVED

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(combinations(range(self.dots), 2))

    @cached_property
    def all_lines(self) -> LineSet:
        return (1 << len(self.lines)) - 1

    @cached_property
    def line_bit(self) -> LineBits:
        return line_bits(self.dots)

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
"""Those with names of their own."""
TWO_SEAT_VARIANTS = {name: each for name, each in VARIANTS.items() if each.seats == 2}
"""Those that can be paired and rated."""
EXACT_VARIANTS = {name: each for name, each in VARIANTS.items() if each.has_exact_analysis}


def board(
    dots: int, goal: str = "avoid", shape: str = "triangle", one_pen: bool = False
) -> Variant:
    """One of the family of small games, always as the same object. Raises `BadVariant`."""
    if not isinstance(dots, int) or not FEWEST_DOTS <= dots <= MOST_DOTS_SOLVED:
        raise BadVariant(f"A board has {FEWEST_DOTS} to {MOST_DOTS_SOLVED} dots, not {dots!r}.")
    if goal not in GOALS:
        raise BadVariant(f"The goal is {' or '.join(GOALS)}, not {goal!r}.")
    if shape not in SHAPES:
        raise BadVariant(f"The shape is one of {', '.join(SHAPES)}, not {shape!r}.")
    return _board(dots, goal, SHAPES[shape], bool(one_pen))


@cache
def _board(dots: int, goal: Goal, shape: Shape, one_pen: bool) -> Variant:
    name = f"{dots}-{goal}-{shape.id}{'-one-pen' * one_pen}"
    made = Variant(name, dots, shape, goal, shared_pens=int(one_pen))
    return CLASSIC if made.has_classic_rules else made


def variant_named(name: str, most_dots: int = MOST_DOTS_PLAYED) -> Variant:
    """By a name of its own, or a board's id such as `7-avoid-triangle`. Raises `BadVariant`."""
    if name in VARIANTS:
        return VARIANTS[name]
    if not (parts := _BOARD_ID.fullmatch(name)):
        raise BadVariant(
            f"There is no variant {name!r}. Give one of {', '.join(VARIANTS)}, or a board as"
            " DOTS-GOAL-SHAPE, like 7-avoid-triangle or 6-make-square-one-pen."
        )
    dots = int(parts[1])
    if not FEWEST_DOTS <= dots <= most_dots:
        raise BadVariant(f"A board has {FEWEST_DOTS} to {most_dots} dots, not {dots}.")
    return board(dots, parts[2], parts[3], one_pen=bool(parts[4]))


BOARDS = {
    each.id: each
    for parts in product(range(FEWEST_DOTS, MOST_DOTS_PLAYED + 1), GOALS, SHAPES, (False, True))
    for each in [board(*parts)]
}
"""The boards that can be played. `6-avoid-triangle` is here as `classic`."""
PLAYABLE = VARIANTS | BOARDS
