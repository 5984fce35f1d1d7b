"""A group as the server sends it to its teachers."""

from datetime import date

from typing_extensions import TypedDict

from game.groups.cards import as_printed
from game.models import Group


class PupilState(TypedDict):
    id: int
    name: str
    card: str


class TaskHeading(TypedDict):
    id: int
    kind: str
    due: date | None


class GroupState(TypedDict):
    id: int
    name: str
    pupils: list[PupilState]
    tasks: list[TaskHeading]


def group_state(group: Group) -> GroupState:
    return {
        "id": group.pk,
        "name": group.name,
        "pupils": [
            {"id": pupil.pk, "name": pupil.name, "card": as_printed(pupil.card)}
            for pupil in group.pupils.order_by("pk")
        ],
        "tasks": [
            {"id": task.pk, "kind": task.kind, "due": task.due}
            for task in group.tasks.order_by("pk")
        ],
    }
