"""An immutable position, and the one function that draws a line."""

from collections.abc import Iterable
from itertools import combinations
from typing import Literal, NamedTuple

from game.sim.variants import LineSet, Variant, bits

Move = tuple[int, int, int]
"""Two dots, the smaller first, and a colour."""

Fault = Literal["game_over", "bad_line", "bad_colour", "line_taken"]


class IllegalMove(ValueError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


class Position(NamedTuple):
    """Build one with `start`, `replay` and `play`, which admit only legal games."""

    variant: Variant
    moves: tuple[Move, ...]
    free: LineSet
    owned: tuple[LineSet, ...]
    """For each colour, its lines."""
    poison: tuple[LineSet, ...]
    """For each colour, the free lines that would lose."""
    neighbours: tuple[tuple[int, ...], ...]
    """For each colour and dot, a bitmask of the dots joined to it."""
    closed: tuple[int, ...]
    """The dots of the shape that ended the game; empty while it goes on."""

    @classmethod
    def start(cls, variant: Variant) -> "Position":
        none = (0,) * variant.colours
        unjoined = ((0,) * variant.dots,) * variant.colours
        return cls(variant, (), variant.all_lines, none, none, unjoined, ())

    @classmethod
    def replay(cls, variant: Variant, moves: Iterable[Iterable[int]]) -> "Position":
        """The position after `moves`, each `(a, b)` or `(a, b, colour)`."""
        position = cls.start(variant)
        for move in moves:
            position = position.play(*move)
        return position

    @property
    def ply(self) -> int:
        return len(self.moves)

    @property
    def turn(self) -> int:
        return self.variant.seat_at(len(self.moves))

    @property
    def loser(self) -> int | None:
        return self.variant.seat_at(len(self.moves) - 1) if self.closed else None

    @property
    def colours_to_play(self) -> range:
        if self.variant.shares_colours:
            return range(self.variant.colours)
        return range(self.turn, self.turn + 1)

    def safe(self, colour: int) -> LineSet:
        return self.free & ~self.poison[colour]

    def legal_moves(self) -> list[Move]:
        """Every move, the losing ones included."""
        return [move for colour in self.colours_to_play for move in self._moves(self.free, colour)]

    def safe_moves(self) -> list[Move]:
        return [
            move
            for colour in self.colours_to_play
            for move in self._moves(self.safe(colour), colour)
        ]

    def _moves(self, lines: LineSet, colour: int) -> list[Move]:
        return [] if self.closed else [(a, b, colour) for a, b in self.variant.lines_in(lines)]

    def play(self, a: int, b: int, colour: int | None = None) -> "Position":
        """The position after the mover draws `a`–`b`. Raises `IllegalMove`.

        `colour` may be left out unless the variant shares its colours.
        """
        variant = self.variant
        if self.closed:
            raise IllegalMove("game_over")
        if a > b:
            a, b = b, a
        if not 0 <= a < b < variant.dots:
            raise IllegalMove("bad_line")
        if colour is None and not variant.shares_colours:
            colour = self.turn
        if colour is None or colour not in self.colours_to_play:
            raise IllegalMove("bad_colour")
        line = variant.line_bit[a][b]
        if not self.free & line:
            raise IllegalMove("line_taken")

        joined = list(self.neighbours[colour])
        closed = _shape_closed(variant, joined, a, b) if self.poison[colour] & line else ()
        free = self.free ^ line
        owned, poison, neighbours = list(self.owned), list(self.poison), list(self.neighbours)
        owned[colour] |= line
        poison[colour] |= _lines_poisoned(variant, joined, a, b)
        joined[a] |= 1 << b
        joined[b] |= 1 << a
        neighbours[colour] = tuple(joined)
        return Position(
            variant,
            (*self.moves, (a, b, colour)),
            free,
            tuple(owned),
            tuple([lines & free for lines in poison]),
            tuple(neighbours),
            closed,
        )


def _lines_poisoned(variant: Variant, joined: list[int], a: int, b: int) -> LineSet:
    """The lines that become the last missing side of a shape once `a`–`b` is added."""
    line_bit = variant.line_bit
    poisoned = 0
    if variant.shape_size == 3:
        beside_a, beside_b = joined[a], joined[b]
    else:
        beside_a = beside_b = 0
        apexes = list(bits(joined[a] & joined[b]))
        for apex in apexes:
            beside_a |= joined[a] & joined[apex]
            beside_b |= joined[b] & joined[apex]
        for c, d in combinations(apexes, 2):
            poisoned |= line_bit[c][d]
    for dot in bits(beside_a):
        poisoned |= line_bit[b][dot]
    for dot in bits(beside_b):
        poisoned |= line_bit[a][dot]
    return poisoned


def _shape_closed(variant: Variant, joined: list[int], a: int, b: int) -> tuple[int, ...]:
    """The first shape, in dot order, that the poison line `a`–`b` completes."""
    return next(
        tuple(sorted((a, b, *others)))
        for others in combinations(bits(joined[a] & joined[b]), variant.shape_size - 2)
        if all(joined[c] >> d & 1 for c, d in combinations(others, 2))
    )
