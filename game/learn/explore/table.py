"""The table of findings: a row for each shape and a column for each number of dots."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.learn.explore.findings import Finding
from game.learn.explore.picker import DOTS, Option, full_id, shape_options
from game.play.views.variants import describe
from game.sim.shapes import SHAPES
from game.sim.variants import Variant, board


class Cell(NamedTuple):
    board: Variant
    finding: Finding | None

    @property
    def id(self) -> str:
        return full_id(self.board)

    @property
    def name(self) -> str:
        return str(describe(self.board).name)


class Row(NamedTuple):
    shape: Option
    ramsey_number: int
    cells: list[Cell]


def rows_like(
    example: Variant,
    look_up: Callable[[Variant], Finding | None],
    shapes: Iterable[str] = SHAPES,
    columns: Sequence[int] = DOTS,
) -> list[Row]:
    """For the boards with the example's goal and pens."""
    options, rows = shape_options(), []
    for shape in shapes:
        boards = [board(dots, example.goal, shape, example.shares_colours) for dots in columns]
        cells = [Cell(each, look_up(each)) for each in boards]
        rows.append(Row(options[shape], SHAPES[shape].ramsey_number, cells))
    return rows


def is_working(rows: list[Row]) -> bool:
    return any(cell.finding and not cell.finding.solution for row in rows for cell in row.cells)
