"""Tasks and the grid as the API gives them."""

from collections.abc import Sequence
from datetime import date, datetime

from typing_extensions import TypedDict

from game.homework.kinds import about
from game.homework.queries.grid import Direction, Row
from game.homework.queries.tasks import Progress
from game.models import Mistake, Task


class TaskState(TypedDict):
    id: int
    kind: str
    subject: str
    title: str
    of: int
    due: date | None
    lesson: str | None
    url: str


class WorkState(TypedDict):
    id: int
    done: int
    of: int
    late: bool
    finished_at: datetime | None


class OwnTask(TaskState, WorkState):
    pass


class PupilProgress(TypedDict):
    id: int
    name: str
    games: int
    chances_taken: int
    chances_offered: int
    trend: Direction | None
    tasks: list[WorkState]


class MistakeState(TypedDict):
    moves: str
    count: int


class GroupProgress(TypedDict):
    pupils: list[PupilProgress]
    tasks: list[TaskState]
    mistakes: list[MistakeState]


def task_state(task: Task) -> TaskState:
    return {
        "id": task.pk,
        "kind": task.kind,
        "subject": task.subject,
        "title": about(task).title,
        "of": task.goal,
        "due": task.due,
        "lesson": task.event_id,
        "url": task.get_absolute_url(),
    }


def work_state(progress: Progress) -> WorkState:
    return {
        "id": progress.task.pk,
        "done": progress.done,
        "of": progress.task.goal,
        "late": progress.is_late,
        "finished_at": progress.finished_at,
    }


def own_task_state(progress: Progress) -> OwnTask:
    return {**task_state(progress.task), **work_state(progress)}


def progress_state(
    tasks: Sequence[Task], rows: Sequence[Row], mistakes: Sequence[Mistake]
) -> GroupProgress:
    return {
        "pupils": [
            {
                "id": row.pupil.pk,
                "name": row.pupil.name,
                "games": row.totals.games,
                "chances_taken": row.totals.taken,
                "chances_offered": row.totals.offered,
                "trend": row.trend,
                "tasks": [work_state(cell) for cell in row.cells if cell],
            }
            for row in rows
        ],
        "tasks": [task_state(task) for task in tasks],
        "mistakes": [{"moves": each.moves, "count": each.count} for each in mistakes],
    }
