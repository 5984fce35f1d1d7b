"""Which tasks are whose, and how far each person is with them."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from game.homework.kinds import About, about
from game.models import ChanceTotals, Event, Group, Member, Pupil, Task, Work
from game.names.keys import name_order


class Progress(NamedTuple):
    task: Task
    done: int = 0
    finished_at: datetime | None = None
    answer: str = ""

    @property
    def about(self) -> About:
        return about(self.task)

    @property
    def is_late(self) -> bool:
        """Finished after its day, or unfinished now that its day is over."""
        late_at = self.task.late_at
        return late_at is not None and (self.finished_at or timezone.now()) >= late_at


def tasks_of(group: Group) -> QuerySet[Task]:
    """Its homework and what was sent in its lessons, in the order in which they were set."""
    return Task.objects.filter(Q(group=group) | Q(event__in=group.lessons.all())).order_by("pk")


def tasks_for(player: int) -> QuerySet[Task]:
    """Those in which their work counts now: all homework, late too, and a lesson's till it ends."""
    groups = Pupil.objects.filter(player=player).values("group")
    places = Member.objects.filter(player=player, is_removed=False).exclude(event__status="ended")
    in_lessons = Q(event__in=places.values("event")) | Q(pk__in=places.values("event__task"))
    return Task.objects.filter(Q(group__in=groups) | in_lessons)


def people_set(task: Task) -> dict[int, str]:
    """The name of each who has it to do or has worked on it. Homework too is sent in lessons."""
    work = task.work.filter(player__departure=None)
    # A visitor is known by the name that they gave in a lesson, not by their account's.
    its_lessons = Q(event=task.event_id) | Q(event__group=task.group_id or 0)
    earlier = Member.objects.filter(its_lessons, player__in=work.values("player")).order_by("pk")
    lessons = Event.objects.filter(Q(pk=task.event_id) | Q(task=task))
    members = Member.objects.filter(event__in=lessons, is_removed=False)
    pupils = Pupil.objects.filter(group=task.group_id or 0)
    people = list(work.values_list("player", "player__name"))
    for named in (earlier, members, pupils):
        people += named.values_list("player", "name")
    return {player: name for player, name in people if player}


def progress_in(task: Task, player: int) -> Progress:
    row = task.work.filter(player=player).values_list("done", "finished_at", "answer").first()
    return Progress(task, *row or ())


def homework_of(player: int) -> list[Progress]:
    """The soonest due first."""
    rows = Work.objects.filter(player=player).values_list("task", "done", "finished_at")
    work = {task: (done, finished_at) for task, done, finished_at in rows}
    tasks = Task.objects.filter(group__pupils__player=player).order_by("late_at", "pk")
    return [Progress(task, *work.get(task.pk, ())) for task in tasks]


def everyones_progress(task: Task) -> list[tuple[str, int, Progress]]:
    """Each person's name and player, by name."""
    rows = task.work.values_list("player", "done", "finished_at", "answer")
    work = {row[0]: row[1:] for row in rows}
    people = sorted(people_set(task).items(), key=lambda person: name_order(person[1]))
    return [(name, player, Progress(task, *work.get(player, ()))) for player, name in people]


def personal_homework(player: int) -> dict[str, Any]:
    """For the download of a player's data. A teacher's has the tasks, but no pupil's work."""
    set_in = Q(group__teachers__player=player) | Q(event__hosts__player=player)
    work = Work.objects.filter(player=player).order_by("task")
    about_task = {field: F(f"task__{field}") for field in ("kind", "subject", "goal", "due")}
    totals = ChanceTotals.objects.filter(pupil__player=player)
    return {
        "work": list(work.values("done", "answer", "finished_at", **about_task)),
        "chances": totals.values("games", "taken", "offered", "latest").first(),
        "tasks_set": list(
            Task.objects.filter(set_in).order_by("pk").values(*about_task, "created_at")
        ),
    }
