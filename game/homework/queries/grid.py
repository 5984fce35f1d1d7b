"""Who understood: a class's pupils against its tasks, and its commonest mistakes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.homework.queries.tasks import Progress
from game.learn.queries.chances import halves_in_percent
from game.models import ChanceTotals, Group, Member, Mistake, Pupil, Task, Work
from game.names.keys import name_order

MISTAKES_SHOWN = 3
_LEAST_CHANGE = 10
"""In percentage points. Anything less is shown as steady."""

Direction = Literal["up", "steady", "down"]


class Row(NamedTuple):
    pupil: Pupil
    totals: ChanceTotals
    cells: list[Progress | None]
    """None for a task of a lesson that they were not in."""

    @property
    def percent(self) -> int | None:
        taken, offered = self.totals.taken, self.totals.offered
        return round(100 * taken / offered) if offered else None

    @property
    def halves(self) -> list[int]:
        return halves_in_percent(self.totals.latest)

    @property
    def trend(self) -> Direction | None:
        if not (halves := self.halves):
            return None
        change = halves[1] - halves[0]
        return "steady" if abs(change) < _LEAST_CHANGE else "up" if change > 0 else "down"


def read_rows(
    pupils: Sequence[Pupil], tasks: Sequence[Task], *, answers: bool = False
) -> list[Row]:
    """By name. Four queries at most, and none of them reads a game."""
    players = [pupil.player_id for pupil in pupils]
    totals = ChanceTotals.objects.in_bulk([pupil.pk for pupil in pupils])
    columns = ("task", "player", "done", "finished_at", *(["answer"] if answers else []))
    stored = Work.objects.filter(task__in=tasks, player__in=players).values_list(*columns)
    work = {row[:2]: row[2:] for row in stored}
    lessons = {task.event_id for task in tasks} - {None}
    places = Member.objects.filter(event__in=lessons, player__in=players)
    attended = set(places.values_list("event", "player"))

    def cell(task: Task, player: int) -> Progress | None:
        if task.event_id and (task.event_id, player) not in attended:
            return None
        return Progress(task, *work.get((task.pk, player), ()))

    return [
        Row(
            pupil,
            totals.get(pupil.pk) or ChanceTotals(),
            [cell(task, pupil.player_id) for task in tasks],
        )
        for pupil in sorted(pupils, key=lambda pupil: (name_order(pupil.name), pupil.pk))
    ]


def commonest_mistakes(group: Group) -> list[Mistake]:
    return list(group.mistakes.order_by("-count", "id")[:MISTAKES_SHOWN])
