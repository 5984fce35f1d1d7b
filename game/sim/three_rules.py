"""Wrzos-Kaminska's three rules (2020, arXiv 2001.04024), with which the second player wins.

They are proved for a second player of `classic` who has followed them from the start. Anywhere
else they are only advice.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from game.sim.advice import best_of
from game.sim.allowed import largest_allowed_sets
from game.sim.classes import classes_of
from game.sim.lines import Line, LineSet
from game.sim.position import Position
from game.sim.symmetry import class_of
from game.sim.variants import CLASSIC


class Filter(NamedTuple):
    """Rule 2 or rule 3: of some lines, keep those that lie in the most of some sets."""

    sets: list[LineSet]
    counts: dict[Line, int]
    """For each line still in the running, how many of the sets hold it."""

    @property
    def kept(self) -> list[Line]:
        return best_of(self.counts, self.counts.__getitem__)


class Working(NamedTuple):
    """The rules, worked through on one small board."""

    dots: tuple[int, ...]
    safe: list[Line]
    """Rule 1: the mover's safe lines among those dots."""
    own: Filter
    """Rule 2, by the mover's largest allowed sets there."""
    theirs: Filter
    """Rule 3, by the opponent's."""

    @property
    def lines(self) -> list[Line]:
        return self.theirs.kept


def _lines_among(dots: tuple[int, ...]) -> LineSet:
    return sum(CLASSIC.line_bit[a][b] for a, b in combinations(dots, 2))


def small_boards(position: Position) -> list[tuple[int, ...]]:
    """Each choice of the fewest dots that hold every drawn line and a safe line of the mover's."""
    drawn, safe = CLASSIC.all_lines ^ position.free, position.safe(position.turn)
    used = {dot for line in CLASSIC.lines_in(drawn) for dot in line}
    unused = sorted(set(range(CLASSIC.dots)) - used)
    for extra in range(len(unused) + 1):
        boards = (tuple(sorted((*used, *added))) for added in combinations(unused, extra))
        if found := [dots for dots in boards if _lines_among(dots) & safe]:
            return found
    return []


def _filter(position: Position, colour: int, board: LineSet, lines: list[Line]) -> Filter:
    sets = largest_allowed_sets(position, colour, board)
    bit = CLASSIC.line_bit
    return Filter(sets, {(a, b): sum(bool(each & bit[a][b]) for each in sets) for a, b in lines})


def workings(position: Position) -> list[Working]:
    """One for each small board; none if the game is over or the mover has no safe line."""
    mover, found = position.turn, []
    for dots in [] if position.is_over else small_boards(position):
        board = _lines_among(dots)
        safe = CLASSIC.lines_in(position.safe(mover) & board)
        own = _filter(position, mover, board, safe)
        found.append(Working(dots, safe, own, _filter(position, 1 - mover, board, own.kept)))
    return found


def rule_lines(position: Position) -> list[Line]:
    """The lines that the rules leave, on any of the small boards."""
    return sorted({line for working in workings(position) for line in working.lines})


@cache
def _proved_classes() -> frozenset[int]:
    reached = {class_of(Position.start(CLASSIC))}
    for key, (position, _, following) in reversed(classes_of(CLASSIC).items()):
        if key in reached and position.turn == 0:
            reached.update(following)
        elif key in reached:
            reached.update(class_of(position.play(*line)) for line in rule_lines(position))
    return frozenset(reached)


def is_proved(position: Position) -> bool:
    """Whether a second player who has followed the rules from the start can meet it."""
    return class_of(position) in _proved_classes()
