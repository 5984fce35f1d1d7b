"""Making and reading a lasting class, and replacing a card."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Path, Router
from pydantic import BaseModel, Field

from game.common.slow_queue import slow
from game.events.api import Deleted
from game.events.requests import TypedName
from game.groups.access import acting_teacher, find_pupil, taught_group
from game.groups.actions.change import as_teacher
from game.groups.actions.create import create_group
from game.groups.actions.delete import delete_group
from game.groups.actions.pupils import replace_card
from game.groups.cards import as_printed
from game.groups.names import names_in
from game.groups.register.reading import read_register
from game.groups.register.table import LONGEST_REGISTER
from game.groups.state import GroupState, group_state

router = Router(tags=["groups"])

Number = Annotated[int, Path(ge=0, lt=2**62)]


class GroupRequest(BaseModel):
    name: TypedName
    pupils: str = Field("", max_length=LONGEST_REGISTER, description="A list or a table, as text.")
    key: str = Field("", max_length=40, description="A repeat gets the group already made.")


class Card(BaseModel):
    card: str


@router.post("/groups", response=GroupState)
@slow("data")
def create(request: HttpRequest, body: GroupRequest) -> GroupState:
    """Makes a lasting class for an account. Only its teachers can use its routes.

    It is refused as `bad_request` if the names' column is unclear, as `bad_name` with the line, or
    as `full`.
    """
    teacher = acting_teacher(request)
    names = names_in(read_register(body.pupils))
    return group_state(create_group(teacher, body.name, names, body.key))


@router.get("/groups/{group_id}", response=GroupState)
def read(request: HttpRequest, response: HttpResponse, group_id: Number) -> GroupState:
    """The class, with each pupil's card."""
    response["Cache-Control"] = "no-store"
    return group_state(taught_group(request, group_id))


@router.delete("/groups/{group_id}", response=Deleted)
@slow("data")
def delete(request: HttpRequest, group_id: Number) -> Deleted:
    """Deletes the class with its pupils, lessons and homework."""
    group = taught_group(request, group_id)
    with as_teacher(acting_teacher(request), group, alone=True):
        delete_group(group)
    return Deleted(deleted=True)


@router.post("/groups/{group_id}/pupils/{pupil_id}/card", response=Card)
def new_card(request: HttpRequest, group_id: Number, pupil_id: Number) -> Card:
    """The old card stops working, and its sittings end."""
    group = taught_group(request, group_id)
    with as_teacher(acting_teacher(request), group):
        pupil = find_pupil(group, pupil_id)
        replace_card(pupil)
    return Card(card=as_printed(pupil.card))
