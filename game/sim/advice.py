"""Rules of thumb for six dots and two players: what each one measures, and what it picks."""

import operator
from collections.abc import Callable, Iterable
from typing import TypeVar

from game.sim.allowed import room
from game.sim.lines import Line
from game.sim.position import Position

Measure = Callable[[Position, int], int]
"""Something that a colour wants more of than its opponent."""


Choice = TypeVar("Choice")


def best_of(choices: Iterable[Choice], merit: Callable[[Choice], float]) -> list[Choice]:
    """All that tie for the highest merit."""
    merits = {choice: merit(choice) for choice in choices}
    best = max(merits.values(), default=0)
    return [choice for choice, value in merits.items() if value == best]


def safe_count(position: Position, colour: int) -> int:
    return position.safe(colour).bit_count()


def safe_lines(position: Position, colour: int) -> list[Line]:
    return position.variant.lines_in(position.safe(colour))


def left_by(position: Position, line: Line, measure: Measure) -> tuple[int, int]:
    """What the mover and the opponent have once the mover has drawn this safe line."""
    after = position.play(*line)
    return measure(after, position.turn), measure(after, 1 - position.turn)


def _furthest_ahead(position: Position, measure: Measure) -> list[Line]:
    lines = safe_lines(position, position.turn)
    return best_of(lines, lambda line: operator.sub(*left_by(position, line, measure)))


def best_by_count(position: Position) -> list[Line]:
    return _furthest_ahead(position, safe_count)


def best_by_room(position: Position) -> list[Line]:
    return _furthest_ahead(position, room)


def safe_for_both(position: Position) -> list[Line]:
    return position.variant.lines_in(position.safe(0) & position.safe(1))
