"""An immutable position, and the one function that draws a line."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from game.sim.lines import Line, LineSet
from game.sim.svg import to_svg
from game.sim.variants import Variant

Move = tuple[int, int, int]
"""Two dots, the smaller first, and a colour."""

Fault = Literal["game_over", "bad_line", "bad_colour", "line_taken"]

FAULTS = {
    "game_over": "The game is over.",
    "bad_line": "This board has no such line.",
    "bad_colour": "That needs a colour that the player may use.",
    "line_taken": "That line is drawn already.",
}
"""For programmers. Pages have their own words."""


class IllegalMove(ValueError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return FAULTS[self.fault]


class Ending(NamedTuple):
    reason: Literal["closed", "full"]
    """A shape was closed, or the board filled up without one."""
    loser: int | None
    """None in a draw."""


class Position(NamedTuple):
    """Build one with `start`, `replay` and `play`, which admit only legal games."""

    variant: Variant
    moves: tuple[Move, ...]
    free: LineSet
    owned: tuple[LineSet, ...]
    """For each colour, its lines."""
    poison: tuple[LineSet, ...]
    """For each colour, the free lines that would close a shape, whether that loses or wins."""
    neighbours: tuple[tuple[int, ...], ...]
    """For each colour and dot, a bitmask of the dots joined to it."""
    closed: tuple[int, ...]
    """The dots of the shape that ended the game, if one did, as `Shape.sides` numbers them."""

    def __repr__(self) -> str:
        lines = " ".join(chr(ord("A") + a) + chr(ord("A") + b) for a, b, _colour in self.moves)
        return f"<Position {self.variant.id}: {lines or 'empty'}>"

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        return to_svg(self)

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
    def is_over(self) -> bool:
        return bool(self.closed) or not self.free

    @property
    def ending(self) -> Ending | None:
        """None while the game goes on."""
        if not self.closed:
            return None if self.free else Ending("full", loser=None)
        closer = self.variant.seat_at(len(self.moves) - 1)
        return Ending("closed", closer if self.variant.goal == "avoid" else 1 - closer)

    @property
    def loser(self) -> int | None:
        ending = self.ending
        return ending.loser if ending else None

    @property
    def closed_lines(self) -> list[Line]:
        """The sides of the shape that ended the game, if one did."""
        return self.variant.shape.lines_on(self.closed) if self.closed else []

    @property
    def colours_to_play(self) -> range:
        if self.variant.shares_colours:
            return range(self.variant.colours)
        return range(self.turn, self.turn + 1)

    def safe(self, colour: int) -> LineSet:
        return self.free & ~self.poison[colour]

    def legal_moves(self) -> list[Move]:
        """Every move, the losing ones included."""
        return self._moves(lambda colour: self.free)

    def safe_moves(self) -> list[Move]:
        """Those that close no shape."""
        return self._moves(self.safe)

    def closing_moves(self) -> list[Move]:
        return self._moves(lambda colour: self.poison[colour])

    def _moves(self, lines_for: Callable[[int], LineSet]) -> list[Move]:
        colours, lines_in = () if self.closed else self.colours_to_play, self.variant.lines_in
        return [(a, b, colour) for colour in colours for a, b in lines_in(lines_for(colour))]

    def play(self, a: int, b: int, colour: int | None = None) -> "Position":
        """The position after the mover draws `a`–`b`. Raises `IllegalMove`.

        `colour` may be left out unless the mover has a choice.
        """
        variant = self.variant
        if self.is_over:
            raise IllegalMove("game_over")
        if a > b:
            a, b = b, a
        if not 0 <= a < b < variant.dots:
            raise IllegalMove("bad_line")
        choices = self.colours_to_play
        if colour is None and len(choices) == 1:
            colour = choices[0]
        if colour is None or colour not in choices:
            raise IllegalMove("bad_colour")
        line = variant.line_bit[a][b]
        if not self.free & line:
            raise IllegalMove("line_taken")

        shape, before, joined = variant.shape, self.owned[colour], list(self.neighbours[colour])
        closed = shape.closed_by(before, variant.dots, a, b) if self.poison[colour] & line else ()
        free = self.free ^ line
        owned, poison, neighbours = list(self.owned), list(self.poison), list(self.neighbours)
        owned[colour] |= line
        poison[colour] |= shape.last_sides(before, joined, a, b)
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
