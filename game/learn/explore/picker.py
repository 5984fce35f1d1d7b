"""The four parts of a board, and a picture for each choice. A picture is 40 units square."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.sim.lines import Line
from game.sim.shapes import SHAPES
from game.sim.svg import Point, dot_places
from game.sim.variants import BOARDS, Variant

DOTS = sorted({board.dots for board in BOARDS.values()})

_ORANGE, _BLUE = "stroke pen-0", "stroke pen-1"
_BOX = ((8, 8), (32, 8), (32, 32), (8, 32))
_PLACES: dict[str, Sequence[Point]] = {
    "triangle": ((20, 7), (34, 32), (6, 32)),
    "path": ((5, 31), (15, 9), (25, 31), (35, 9)),
    "star": ((20, 23), (20, 6), (35, 32), (5, 32)),
}
"""Where a shape's dots go, unless they are the corners of a box."""
_NO_ENTRY = "M20 4a16 16 0 1 0 0 32 16 16 0 0 0 0-32zM8.7 8.7l22.6 22.6"
_CUP = "M12 6h16v10a8 8 0 0 1-16 0zM20 24v9M13 34h14"
_HANDLES = "M12 10H6q0 8 6.5 9M28 10h6q0 8-6.5 9"


class Option(NamedTuple):
    value: str
    label: str
    strokes: list[tuple[str, str]]
    """The classes of each, and its path."""
    dots: str = ""


class Part(NamedTuple):
    name: str
    title: str
    chosen: str
    options: list[Option]


def full_id(board: Variant) -> str:
    """Spelled out, as `classic` is not."""
    return f"{board.dots}-{kind_of(board)}"


def board_with_id(name: str) -> Variant | None:
    """None unless it is one of the small boards that can be played."""
    return next((each for each in BOARDS.values() if name in (each.id, full_id(each))), None)


def kind_of(board: Variant) -> str:
    return f"{board.goal}-{board.shape.id}{'-one-pen' * board.shares_colours}"


def _drawn(value: str, label: str, pen: str, at: Sequence[Point], lines: Iterable[Line]) -> Option:
    spots = [f"{x:.1f} {y:.1f}" for x, y in at]
    path = "".join(f"M{spots[a]}L{spots[b]}" for a, b in lines)
    return Option(value, label, [(pen, path)], "".join(f"M{spot}h0" for spot in spots))


def _ring(dots: int) -> Option:
    at = dot_places(dots, 16, (20, 20))
    return _drawn(str(dots), str(dots), "pencil", at, combinations(range(dots), 2))


def shape_options() -> dict[str, Option]:
    names = {
        "triangle": _("Triangle"),
        "square": _("Square"),
        "path": pgettext("three lines end to end", "Path"),
        "star": _("Star"),
        "four": pgettext("four dots fully joined", "Full four"),
    }
    return {
        name: _drawn(name, names[name], _ORANGE, _PLACES.get(name, _BOX), shape.sides)
        for name, shape in SHAPES.items()
    }


def parts_of(board: Variant) -> list[Part]:
    goals = [
        Option("avoid", pgettext("the shape", "Avoid it"), [("forbidden", _NO_ENTRY)]),
        Option("make", pgettext("the shape", "Make it"), [("prize", _CUP), ("handles", _HANDLES)]),
    ]
    pens = [
        Option("2", _("A pen each"), [(_ORANGE, "M5 24L24 7"), (_BLUE, "M15 34L36 15")]),
        Option("1", _("One pen"), [(_ORANGE, "M9 30L31 10")]),
    ]
    return [
        Part("dots", _("Dots"), str(board.dots), [_ring(dots) for dots in DOTS]),
        Part("shape", _("Shape"), board.shape.id, list(shape_options().values())),
        Part("goal", pgettext("of a game", "Goal"), board.goal, goals),
        Part("pens", _("Pens"), str(board.colours), pens),
    ]
