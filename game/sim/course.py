"""The course's chapters. Each step names a kind of question, and the solver finds a position."""

from functools import cache
from typing import Literal, NamedTuple

from game.sim.classes import classes_of
from game.sim.exercises import Task, is_good_question
from game.sim.position import Position
from game.sim.puzzles import renamed, shuffled
from game.sim.variants import CLASSIC

Chapter = Literal["poison", "counting", "both", "endgame", "room", "rules"]


class Step(NamedTuple):
    task: Task
    ply: int
    size: int
    """The lines in an answer to mark, or the right lines among those to draw."""
    lesson: str = ""
    """Names the idea that a worked example shows. An exercise has none."""


CHAPTERS: dict[Chapter, tuple[Step, ...]] = {
    "poison": (
        Step("poison", 4, 1, "meet"),
        Step("poison", 6, 2),
        Step("poison", 6, 3, "star"),
        Step("poison", 8, 3),
        Step("spread", 7, 1, "spread"),
        Step("spread", 8, 1),
    ),
    "counting": (
        Step("their_safe", 9, 3, "safe"),
        Step("their_safe", 9, 2),
        Step("count", 10, 1, "count"),
        Step("count", 10, 1),
        Step("count", 9, 1),
    ),
    "both": (
        Step("shared", 10, 1, "sort"),
        Step("shared", 9, 2),
        Step("take_shared", 10, 1, "take_shared"),
        Step("take_shared", 11, 1),
        Step("take_shared", 9, 1),
    ),
    "endgame": (
        Step("endgame", 10, 1, "read"),
        Step("endgame", 10, 1),
        Step("endgame", 9, 1),
        Step("endgame", 8, 1),
    ),
    "room": (
        Step("own_set", 10, 2, "clash"),
        Step("own_set", 8, 3, "allowed"),
        Step("own_set", 9, 3),
        Step("their_set", 9, 2),
        Step("room", 9, 1, "room"),
        Step("room", 10, 1),
        Step("room", 9, 1),
    ),
    "rules": (
        Step("small_board", 3, 3, "credit"),
        Step("small_board", 5, 5, "rule_one"),
        Step("small_board", 7, 3),
        Step("rule_two", 7, 1, "rule_two"),
        Step("rule_two", 9, 1),
        Step("rule_three", 9, 1, "rule_three"),
        Step("rule_three", 9, 1),
        Step("rules", 9, 1),
    ),
}


def exercise_numbers(chapter: Chapter) -> list[int]:
    """Steps are numbered from 1."""
    return [number for number, step in enumerate(CHAPTERS[chapter], 1) if not step.lesson]


@cache
def chapter_positions(chapter: Chapter) -> list[Position]:
    """A different one for each step. Found on first use, and the same in every process."""
    classes = classes_of(CLASSIC)
    unused = shuffled(sorted(classes), chapter)
    positions = []
    for task, ply, size, _ in CHAPTERS[chapter]:
        fitting = (key for key in unused if classes[key].example.ply == ply)
        key = next(key for key in fitting if is_good_question(task, classes[key].example, size))
        unused.remove(key)
        positions.append(renamed(classes[key].example, f"{chapter}/{key}"))
    return positions


def is_in_an_endgame_step(position: Position) -> bool:
    """Whether it was played on from one of the endgames, with the very same lines in order."""
    first_ply = min(step.ply for step in CHAPTERS["endgame"])
    if position.variant is not CLASSIC or position.ply < first_ply:
        return False
    return any(position.moves[: each.ply] == each.moves for each in chapter_positions("endgame"))
