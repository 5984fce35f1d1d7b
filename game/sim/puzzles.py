"""Puzzles: classic positions with three or more safe lines, of which exactly one wins."""

import hashlib
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Literal, NamedTuple, TypeVar

from game.sim.classes import representatives
from game.sim.opponents import counting_candidates, perfect_candidates
from game.sim.position import Move, Position
from game.sim.solver import solver_for
from game.sim.symmetry import fingerprint
from game.sim.variants import CLASSIC

Grade = Literal["easy", "medium", "hard"]
"""Counting safe lines finds the answer, leaves a tie that holds it, or points elsewhere."""

GRADE_BY_WEEKDAY: tuple[Grade, ...] = ("easy",) * 3 + ("medium",) * 3 + ("hard",)
_FEWEST_SAFE_LINES = 3

Item = TypeVar("Item")


class Puzzle(NamedTuple):
    position: Position
    grade: Grade


def shuffled(items: Iterable[Item], seed: str) -> list[Item]:
    """By hash, since `random` may shuffle differently in another version of Python."""
    keyed = {hashlib.sha256(f"{seed}/{n}".encode()).digest(): item for n, item in enumerate(items)}
    return [keyed[key] for key in sorted(keyed)]


def _grade(position: Position) -> Grade | None:
    if len(position.safe_moves()) < _FEWEST_SAFE_LINES:
        return None
    if not solver_for(CLASSIC).verdict(position).wins:
        return None
    answer, *others = perfect_candidates(position)
    if others:
        return None
    counted = counting_candidates(position)
    return "easy" if counted == [answer] else "medium" if answer in counted else "hard"


@cache
def catalogue() -> dict[Grade, list[Position]]:
    """One position for each puzzle up to renaming, the shortest first. Found on first use."""
    solver = solver_for(CLASSIC)
    found: dict[Grade, list[Position]] = {"easy": [], "medium": [], "hard": []}
    for position in representatives(CLASSIC):
        if grade := _grade(position):
            found[grade].append(position)
    for grade, positions in found.items():
        positions[:] = shuffled(sorted(positions, key=lambda each: str(fingerprint(each))), grade)
        positions.sort(key=lambda each: solver.verdict(each).ends_in)
    return found


def renamed(position: Position, seed: str) -> Position:
    name = shuffled(range(CLASSIC.dots), seed)
    return Position.replay(CLASSIC, [(name[a], name[b]) for a, b, _ in position.moves])


def run_puzzle(grade: Grade, number: int) -> Puzzle:
    """Puzzle `number`, from 1. After the last, the run starts over with the dots renamed."""
    positions = catalogue()[grade]
    return Puzzle(renamed(positions[(number - 1) % len(positions)], f"{grade}/{number}"), grade)


def daily_puzzle(day: date) -> Puzzle:
    """Each grade goes through all of its puzzles before one comes back."""
    week, weekday = divmod(day.toordinal() - 1, 7)
    grade = GRADE_BY_WEEKDAY[weekday]
    earlier = week * GRADE_BY_WEEKDAY.count(grade) + GRADE_BY_WEEKDAY[:weekday].count(grade)
    positions = shuffled(catalogue()[grade], "daily")
    return Puzzle(renamed(positions[earlier % len(positions)], day.isoformat()), grade)


def best_reply(position: Position) -> Move:
    """The fastest win, or the longest defence; of those, the one with fewest winning answers."""
    solver = solver_for(position.variant)

    def merit(move: Move) -> tuple[int, int]:
        answers = solver.analyse(position.play(*move)).values()
        return verdicts[move[:2]].merit, -sum(answer.wins for answer in answers)

    verdicts = solver.analyse(position)
    return max(position.legal_moves(), key=merit)


def played_out(position: Position) -> list[Position]:
    """Each position that follows when both sides play their best to the end."""
    following = []
    while not position.is_over:
        position = position.play(*best_reply(position))
        following.append(position)
    return following
