"""Setting a task, moving its date and withdrawing it. Call these in a transaction."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.actions.change import changing, require_unended
from game.events.actions.control import send_everyone
from game.homework.actions.work import count_lasting
from game.homework.kinds import LASTING_KINDS, DueDate, TaskRequest, subject_and_goal
from game.homework.queries.tasks import people_set
from game.models import Event, Group, Revocation, Task
from game.play.topics import tell_of_waiting

MOST_HOMEWORK = 300
MOST_IN_A_LESSON = 30


def set_homework(group: Group, asked: TaskRequest, when: DueDate) -> Task:
    """The same task for the same day is a repeat."""
    task = _unsaved(asked)
    task.group, task.due, task.late_at = group, when.due, when.late_at
    if not Group.objects.select_for_update(no_key=True).filter(pk=group.pk).first():
        raise Refusal("not_found")
    if repeated := _alike(task, group.tasks.filter(due=when.due)):
        return repeated
    _add(task, group.tasks.all(), MOST_HOMEWORK)
    tell_of_waiting(people_set(task))
    return task


def set_lesson_task(code: str, asked: TaskRequest) -> Task:
    task = _unsaved(asked)
    with changing(code) as event:
        require_unended(event)
        task.event = event
        if asked.key and (repeated := _alike(task, event.tasks.filter(key=asked.key))):
            return repeated
        _add(task, event.tasks.all(), MOST_IN_A_LESSON)
    return task


def _unsaved(asked: TaskRequest) -> Task:
    subject, goal = subject_and_goal(asked)
    return Task(kind=asked.kind, subject=subject, goal=goal, key=asked.key)


def _alike(task: Task, others: QuerySet[Task]) -> Task | None:
    return others.filter(kind=task.kind, subject=task.subject, goal=task.goal).first()


def _add(task: Task, others: QuerySet[Task], most: int) -> None:
    if others.count() >= most:
        message = _("There is no room for another task: the limit is %(most)d. Delete an old one.")
        raise Refusal("not_allowed", message % {"most": most})
    task.save()
    if task.kind in LASTING_KINDS:
        count_lasting([task], people_set(task))


def move_due_date(task: Task, when: DueDate) -> None:
    task.due, task.late_at = when.due, when.late_at
    Task.objects.filter(pk=task.pk).update(due=task.due, late_at=task.late_at)
    tell_of_waiting(people_set(task))


def delete_task(task: Task) -> None:
    """With all the work on it. A lesson that was on it goes back to its games."""
    for code in Event.objects.filter(task=task).order_by("pk").values_list("pk", flat=True):
        with changing(code) as event:
            if event.task_id == task.pk:
                send_everyone(event, "")
    tell_of_waiting(people_set(task))
    Revocation.record("task", task)
    task.delete()
