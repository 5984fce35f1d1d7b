"""The homework in a pupil's list of what waits on them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

LATE_WORK_WAITS_FOR = timedelta(days=14)
FINISHED_SHOWN_FOR = timedelta(seconds=20)
"""So that the page on which it was finished can say so."""


class OpenTask(NamedTuple):
    id: int
    kind: str
    goal: int
    done: int


_SELECT = """SELECT pupil.player_id, task.id, task.kind, task.goal, coalesce(work.done, 0)
    FROM game_pupil pupil JOIN game_task task ON task.group_id = pupil.group_id
    LEFT JOIN game_work work ON work.task_id = task.id AND work.player_id = pupil.player_id
    WHERE pupil.player_id IN ({players})
    AND (work.finished_at > %s OR (work.finished_at IS NULL AND task.late_at > %s))
    ORDER BY work.finished_at IS NULL, work.id IS NULL, task.late_at, task.id"""


def open_tasks(players: Collection[int]) -> dict[int, list[OpenTask]]:
    """Just finished, begun, then soonest due. Raw SQL, as it runs with every read of the list."""
    now, as_stored = timezone.now(), connection.ops.adapt_datetimefield_value
    times = [as_stored(now - FINISHED_SHOWN_FOR), as_stored(now - LATE_WORK_WAITS_FOR)]
    tasks: dict[int, list[OpenTask]] = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(_SELECT.format(players=",".join(f"{each:d}" for each in players)), times)
        for player, *task in cursor.fetchall():
            tasks[player].append(OpenTask(*task))
    return tasks
