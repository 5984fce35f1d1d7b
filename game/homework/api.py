"""Setting tasks, handing in answers, and reading who understood."""

from typing import Any, Literal

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel

from game import limits
from game.common.downloads import AS_CSV, Separator, csv_download
from game.common.refusal import Refusal
from game.common.slow_queue import slow
from game.events.access import hosted_roster
from game.groups.access import taught_group
from game.homework.access import own_task, taught_task
from game.homework.actions import tasks
from game.homework.actions.totals import count_newcomers
from game.homework.actions.work import hand_in
from game.homework.kinds import DueDate, TaskRequest, clean_writing
from game.homework.queries.grid import commonest_mistakes, read_rows
from game.homework.queries.tasks import everyones_progress, homework_of, progress_in, tasks_of
from game.homework.spreadsheet import progress_table
from game.homework.state import (
    GroupProgress,
    OwnTask,
    TaskState,
    own_task_state,
    progress_state,
    task_state,
)
from game.models import Player, Task
from game.models.homework import MAX_ANSWER_LENGTH
from game.players.actions.guard import on_behalf_of
from game.players.actor import acting_player, current_player_id

router = Router(tags=["homework"])


class HomeworkRequest(TaskRequest, DueDate):
    pass


class Writing(BaseModel):
    answer: str


class NamedWriting(Writing):
    name: str


class WrittenAnswers(BaseModel):
    answers: list[NamedWriting]


class Tasks(BaseModel):
    tasks: list[TaskState]


class OwnTasks(BaseModel):
    tasks: list[OwnTask]


class TaskDeleted(BaseModel):
    deleted: Literal[True] = True


def _sender(request: HttpRequest) -> Player:
    player = acting_player(request)
    limits.TASKS_PER_PLAYER.spend(player.pk)
    return player


@router.post("/groups/{group_id}/tasks", response=TaskState)
def set_homework(request: HttpRequest, group_id: int, body: HomeworkRequest) -> TaskState:
    """Sets a task. The same task for the same day is a repeat."""
    taught = taught_group(request, group_id)
    with on_behalf_of(_sender(request)):
        return task_state(tasks.set_homework(taught, body, body))


@router.post("/events/{code}/tasks", response=TaskState)
def set_lesson_task(request: HttpRequest, code: str, body: TaskRequest) -> TaskState:
    """A task for the members of one lesson, to which a host can then send everyone."""
    roster = hosted_roster(request, code)
    with on_behalf_of(_sender(request)):
        return task_state(tasks.set_lesson_task(roster.event.code, body))


@router.get("/events/{code}/tasks", response=Tasks)
def read_lesson_tasks(request: HttpRequest, code: str) -> dict[str, Any]:
    """What a host can send: the lesson's own tasks and its class's homework, the newest first."""
    event = hosted_roster(request, code).event
    found = Task.objects.filter(Q(event=event) | Q(group=event.group_id or 0)).order_by("-pk")
    return {"tasks": [task_state(task) for task in found]}


@router.post("/tasks/{task_id}/due", response=TaskState)
def move_due_date(request: HttpRequest, task_id: int, body: DueDate) -> TaskState:
    """Changes the day on which homework is due."""
    taught = taught_task(request, task_id)
    if taught.event_id:
        raise Refusal("not_allowed", _("Only homework has a due date."))
    with on_behalf_of(_sender(request)):
        tasks.move_due_date(taught, body)
    return task_state(taught)


@router.delete("/tasks/{task_id}", response=TaskDeleted)
def delete_task(request: HttpRequest, task_id: int) -> TaskDeleted:
    """The work on it goes too."""
    taught = taught_task(request, task_id)
    with on_behalf_of(_sender(request)):
        tasks.delete_task(taught)
    return TaskDeleted()


@router.get("/tasks", response=OwnTasks)
def read_own_homework(request: HttpRequest) -> dict[str, Any]:
    """A pupil's homework, the soonest due first."""
    return {
        "tasks": [own_task_state(each) for each in homework_of(current_player_id(request) or 0)]
    }


@router.post("/tasks/{task_id}/answer", response=OwnTask)
def answer_question(request: HttpRequest, task_id: int, body: Writing) -> OwnTask:
    """Replaces any earlier answer. The other kinds of task are done by solving and playing."""
    own = own_task(request, task_id)
    if own.kind != "question":
        raise Refusal("bad_request", _("That task takes no written answer."))
    answer, player = clean_writing(body.answer, MAX_ANSWER_LENGTH), _sender(request)
    with on_behalf_of(player):
        hand_in(own, player.pk, answer)
    return own_task_state(progress_in(own, player.pk))


@router.get("/tasks/{task_id}/answers", response=WrittenAnswers)
def read_answers(request: HttpRequest, task_id: int) -> dict[str, Any]:
    """For teachers alone."""
    people = everyones_progress(taught_task(request, task_id))
    return {
        "answers": [{"name": name, "answer": own.answer} for name, _id, own in people if own.answer]
    }


@router.get("/groups/{group_id}/progress", response=GroupProgress)
@slow("study")
def read_group_progress(request: HttpRequest, group_id: int) -> GroupProgress:
    """Each pupil's chances and tasks. A task has `done` out `of` its steps."""
    taught = taught_group(request, group_id)
    count_newcomers(taught)
    its_tasks = list(tasks_of(taught))
    rows = read_rows(list(taught.pupils.all()), its_tasks)
    return progress_state(its_tasks, rows, commonest_mistakes(taught))


@router.get("/groups/{group_id}/progress.csv", response=None, openapi_extra=AS_CSV)
@slow("data")
def download_progress(
    request: HttpRequest, group_id: int, separator: Separator = "comma"
) -> HttpResponse:
    """It has the written answers too."""
    taught = taught_group(request, group_id)
    count_newcomers(taught)
    its_tasks = list(tasks_of(taught))
    rows = read_rows(list(taught.pupils.all()), its_tasks, answers=True)
    ending = f"-{timezone.localdate()}.csv"
    return csv_download(progress_table(its_tasks, rows), separator, ending, named_after=taught.name)
