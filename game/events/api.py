"""Making, joining and running classes and arenas."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from game import limits
from game.common.downloads import as_download
from game.common.shared_limits import spend_poll
from game.common.slow_queue import slow
from game.events.access import hosted_roster, own_place, roster_for
from game.events.actions import control, members
from game.events.actions.change import changing
from game.events.actions.create import create_event, delete_event
from game.events.actions.enter import enter
from game.events.actions.join import ask_for_place, join_event, note_finished, set_ready
from game.events.requests import (
    ControlRequest,
    EventRequest,
    FinishedRequest,
    JoinRequest,
    ReadyRequest,
    requested_event,
)
from game.events.spreadsheet import results_csv
from game.events.state import EventState, event_encoder
from game.live.attend import attend_by_request
from game.models import Event, Player
from game.players.actions.guard import on_behalf_of
from game.players.actor import acting_player, current_player_id, network_of
from game.players.queries.logins import require_no_pupil

router = Router(tags=["events"])

_ON_A_MEMBER = {
    "remove": members.remove,
    "readmit": members.readmit,
    "approve": members.approve,
    "deny": members.deny,
}
_SWITCHES = {
    "locked": "is_locked",
    "gives_names": "gives_names",
    "hides_names": "hides_names",
    "hides_standings": "hides_standings",
}


class PageQuery(BaseModel):
    page: int = Field(1, ge=1, le=1000, description="Of an arena's standings.")


class Deleted(BaseModel):
    deleted: bool


def _acting(request: HttpRequest) -> Player:
    player = acting_player(request)
    limits.EVENT_REQUESTS_PER_PLAYER.spend(player.pk)
    return player


def _answer(request: HttpRequest, code: str, page: int = 1) -> HttpResponse:
    """The event as it now stands. A member who asks about it counts as present."""
    roster, player = roster_for(request, code), current_player_id(request)
    if place := roster.place_of(player):
        attend_by_request(roster.event.code, [place.id])
        roster = roster._replace(present=roster.present | {place.id})
    return HttpResponse(event_encoder(roster, page)(player), content_type="application/json")


@router.post("/events", response=EventState)
def create(request: HttpRequest, body: EventRequest) -> HttpResponse:
    player = acting_player(request)
    require_no_pupil(player)
    limits.EVENTS_PER_PLAYER.spend(player.pk)
    limits.EVENTS_PER_ADDRESS.spend(network_of(request))
    return _answer(request, create_event(requested_event(body, player), player, body.key).code)


@router.get("/events/{code}", response=EventState)
def read(request: HttpRequest, code: str, query: Query[PageQuery]) -> HttpResponse:
    spend_poll(request)
    return _answer(request, code, query.page)


@router.delete("/events/{code}", response=Deleted)
def delete(request: HttpRequest, code: str) -> Deleted:
    delete_event(hosted_roster(request, code).event.code)
    return Deleted(deleted=True)


@router.post("/events/{code}/join", response=EventState)
def join(request: HttpRequest, code: str, body: JoinRequest) -> HttpResponse:
    """In a class, a guest becomes a new player with a new cookie, until `POST /api/leave`."""
    enter(request, roster_for(request, code), body.name, join_event)
    return _answer(request, code)


@router.post("/events/{code}/reclaim", response=EventState)
def reclaim(request: HttpRequest, code: str, body: JoinRequest) -> HttpResponse:
    """Asks the host for the place of the member with this name."""
    enter(request, roster_for(request, code), body.name, ask_for_place)
    return _answer(request, code)


@router.post("/events/{code}/ready", response=EventState)
def ready(request: HttpRequest, code: str, body: ReadyRequest) -> HttpResponse:
    roster = roster_for(request, code)
    place = own_place(request, roster)
    with on_behalf_of(_acting(request)):
        set_ready(roster.event, place.id, body.ready)
    return _answer(request, code)


@router.post("/events/{code}/finished", response=EventState)
def finished(request: HttpRequest, code: str, body: FinishedRequest) -> HttpResponse:
    roster = roster_for(request, code)
    place = own_place(request, roster)
    with on_behalf_of(_acting(request)):
        note_finished(roster.event.code, place.id, body.activity)
    return _answer(request, code)


@router.post("/events/{code}/control", response=EventState)
def take_control(request: HttpRequest, code: str, body: ControlRequest) -> HttpResponse:
    code = hosted_roster(request, code).event.code
    with on_behalf_of(_acting(request)), changing(code) as event:
        _carry_out(event, body)
    return _answer(request, code)


def _carry_out(event: Event, order: ControlRequest) -> None:
    match order.do:
        case "start":
            control.start(event)
        case "pause" | "resume":
            control.set_paused(event, order.do == "pause")
        case "end":
            control.end(event)
        case "send":
            control.send_everyone(event, order.activity or "")
        case "end_game":
            control.end_game(event, order.game or "")
        case "spotlight":
            if order.game:
                control.require_own_game(event, order.game)
            event.spotlight = order.game or ""
        case "set":
            for name, column in _SWITCHES.items():
                if (value := getattr(order, name)) is not None:
                    setattr(event, column, value)
        case "rename":
            members.rename(event, members.find_member(event, order.member), order.name)
        case _:
            _ON_A_MEMBER[order.do](event, members.find_member(event, order.member))


@router.get(
    "/events/{code}/results.csv",
    response=None,
    openapi_extra={"responses": {200: {"content": {"text/csv": {}}}}},
)
@slow("data")
def results(
    request: HttpRequest, code: str, separator: Literal["comma", "semicolon"] = "comma"
) -> HttpResponse:
    """Excel expects semicolons wherever the comma is the decimal mark."""
    roster = hosted_roster(request, code)
    return HttpResponse(
        results_csv(roster, ";" if separator == "semicolon" else ","),
        content_type="text/csv; charset=utf-8",
        headers=as_download(f"-{roster.event.code}.csv"),
    )
