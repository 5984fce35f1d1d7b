"""Rules of thumb for six dots and two players: what each one measures, and what it picks."""

from collections.abc import Callable

from game.sim.allowed import room
from game.sim.lines import Line
from game.sim.position import Position

Measure = Callable[[Position, int], int]
"""Something that a colour wants more of than its opponent."""


def safe_count(position: Position, colour: int) -> int:
    return position.safe(colour).bit_count()


def safe_lines(position: Position, colour: int) -> list[Line]:
    return position.variant.lines_in(position.safe(colour))


def left_by(position: Position, line: Line, measure: Measure) -> tuple[int, int]:
    """What the mover and the opponent have once the mover has drawn this safe line."""
    after = position.play(*line)
    return measure(after, position.turn), measure(after, 1 - position.turn)


def _furthest_ahead(position: Position, measure: Measure) -> list[Line]:
    leads = {
        line: own - theirs
        for line in safe_lines(position, position.turn)
        for own, theirs in [left_by(position, line, measure)]
    }
    best = max(leads.values(), default=0)
    return [line for line, lead in leads.items() if lead == best]


def best_by_count(position: Position) -> list[Line]:
    return _furthest_ahead(position, safe_count)


def best_by_room(position: Position) -> list[Line]:
    return _furthest_ahead(position, room)


def safe_for_both(position: Position) -> list[Line]:
    return position.variant.lines_in(position.safe(0) & position.safe(1))
