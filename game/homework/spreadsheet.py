"""The grid as a table for a spreadsheet."""

from collections.abc import Iterator, Sequence

from game.events.spreadsheet import as_text
from game.homework.kinds import about
from game.homework.queries.grid import Row
from game.homework.queries.tasks import Progress
from game.models import Task

COLUMNS = ("name", "games", "chances_taken", "chances_offered", "percent_taken", "trend", "late")


def _heading(task: Task) -> str:
    day = task.due or task.created_at.date()
    goal = "" if task.kind == "question" else f" /{task.goal}"
    return as_text(f"{about(task).title} ({day.isoformat()}){goal}")


def _cell(progress: Progress | None) -> str | int:
    """A bare number, since a spreadsheet would read 3/5 as a date."""
    if progress is None:
        return ""
    return as_text(progress.answer) if progress.task.kind == "question" else progress.done


def progress_table(tasks: Sequence[Task], rows: Sequence[Row]) -> Iterator[Sequence[str | int]]:
    yield (*COLUMNS, *map(_heading, tasks))
    for row in rows:
        totals, percent = row.totals, "" if row.percent is None else row.percent
        late = sum(cell.is_late for cell in row.cells if cell)
        figures = (totals.games, totals.taken, totals.offered, percent, row.trend or "", late)
        yield (as_text(row.pupil.name), *figures, *map(_cell, row.cells))
