"""A board with things pointed out on it, and its caption."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import ngettext

from game.sim.lines import Line, LineSet
from game.sim.position import Move, Position
from game.sim.variants import CLASSIC

Tone = Literal["good", "bad", ""]


@dataclass
class Note:
    line: Line
    tone: Tone = ""
    label: str = ""


@dataclass
class AllowedSet:
    pen: int
    lines: list[Line]


@dataclass
class Picture:
    title: str
    text: str
    lines: list[Move]
    """Each is two dots and a pen: 0 for the reader's, 1 for Blue's."""
    tone: Tone = ""
    notes: list[Note] = field(default_factory=list)
    dots: tuple[int, ...] = ()
    """The small board, to be shaded."""
    sets: list[AllowedSet] = field(default_factory=list)
    sets_title: str = ""


def ink(position: Position, *drawn: Line) -> list[Move]:
    """The lines as the mover sees them, with any that the mover has just drawn."""
    lines = [(a, b, int(colour != position.turn)) for a, b, colour in position.moves]
    return lines + [(a, b, 0) for a, b in drawn]


def pointing_at(lines: Iterable[Line], tone: Tone = "good", label: str = "") -> list[Note]:
    return [Note(line, tone, label) for line in lines]


def labelled(labels: Mapping[Line, object], best: list[Line]) -> list[Note]:
    return [Note(line, "good" if line in best else "", str(text)) for line, text in labels.items()]


def allowed_sets(sets: Iterable[LineSet], pen: int) -> list[AllowedSet]:
    return [AllowedSet(pen, CLASSIC.lines_in(each)) for each in sets if each]


def sets_title(sets: list[AllowedSet]) -> str:
    """It gives their number, since a phone shows only four without scrolling."""
    count = len(sets)
    if not count:
        return ""
    if sets[0].pen:
        title = ngettext("Blue’s largest set", "Blue’s %(count)d largest sets", count)
    else:
        title = ngettext("Your largest set", "Your %(count)d largest sets", count)
    return title % {"count": count}
