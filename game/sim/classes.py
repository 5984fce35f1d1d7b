"""The unfinished positions of a solved board, one for each class of renamings."""

from functools import cache
from typing import NamedTuple

from game.sim.position import Position
from game.sim.solver import Verdict, solver_for
from game.sim.symmetry import following_classes
from game.sim.variants import Variant


class PositionClass(NamedTuple):
    """The unfinished positions that differ only in the names of the dots."""

    example: Position
    verdict: Verdict
    following: tuple[int, ...]
    """The class that each safe line of `example` leads to, in the order of `safe_moves`.
    A full board is not listed as a class."""


@cache
def classes_of(variant: Variant) -> dict[int, PositionClass]:
    """By `class_of`. Each comes after all the classes that it leads to.

    Puzzles and the course are made of these examples, so the order of the walk must not change.
    """
    solver = solver_for(variant)
    found: dict[int, PositionClass] = {}

    def visit(key: int, position: Position) -> None:
        following = following_classes(position)
        if position.free.bit_count() > 1:
            for move, after in zip(position.safe_moves(), following, strict=True):
                if after not in found:
                    visit(after, position.play(*move))
        found[key] = PositionClass(position, solver.class_verdict(key), tuple(following))

    visit(0, Position.start(variant))
    return found


def representatives(variant: Variant) -> list[Position]:
    return [each.example for each in classes_of(variant).values()]
