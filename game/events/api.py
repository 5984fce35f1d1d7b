"""Making, joining and running classes, arenas and tournaments."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel

from game import limits
from game.common.refusal import Refusal
from game.common.shared_limits import network_of, spend_poll
from game.common.slow_queue import slow
from game.events import downloads
from game.events.access import deletable_event, hosted_roster, own_place, roster_for
from game.events.actions import members, rounds
from game.events.actions.change import changing
from game.events.actions.control import carry_on
from game.events.actions.create import create_event, delete_event
from game.events.actions.enter import enter, turn_back
from game.events.actions.join import ask_for_place, join_event, note_finished, set_ready
from game.events.actions.orders import carry_out
from game.events.activities import require_solved
from game.events.requests import (
    ChoiceRequest,
    ControlRequest,
    EventRequest,
    FinishedRequest,
    JoinRequest,
    ReadyRequest,
    requested_event,
)
from game.events.results import page_of_games
from game.events.state import EventState, event_encoder
from game.live.attend import attend_by_request
from game.live.clock import service_clock
from game.models import Player
from game.play.api import GamesPage, PageQuery
from game.play.state import state_for
from game.players.actions.guard import on_behalf_of
from game.players.actor import acting_player, current_player_id
from game.players.queries.logins import require_no_pupil

router = Router(tags=["events"])
router.add_router("", downloads.router)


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
    """Makes a class, an arena or a tournament.

    A class can have a `group`, and an arena `minutes`, `starts_at`, `public` and `bots`. A
    tournament has a `format`, and can have `starts_at`, `bots`, `group` and a clock of `days`. Its
    `seeding` is by `rating` with equal ratings drawn by lot, by a `draw`, or by the `host`.
    """
    player = acting_player(request)
    require_no_pupil(player)
    limits.EVENTS_PER_PLAYER.spend(player.pk)
    limits.EVENTS_PER_ADDRESS.spend(network_of(request))
    return _answer(request, create_event(requested_event(body, player), player, body.key).code)


@router.get("/events/{code}", response=EventState)
def read(request: HttpRequest, code: str, query: Query[PageQuery]) -> HttpResponse:
    """`page` is of an arena's standings, which come 15 at a time with the asker's own row."""
    spend_poll(request)
    return _answer(request, code, query.page)


@router.delete("/events/{code}", response=Deleted)
def delete(request: HttpRequest, code: str) -> Deleted:
    """For its hosts or, if it is a group's lesson, the group's teachers."""
    delete_event(deletable_event(request, code).code)
    return Deleted(deleted=True)


@router.post("/events/{code}/join", response=EventState)
def join(request: HttpRequest, code: str, body: JoinRequest) -> HttpResponse:
    """In a class, a guest becomes a new pupil with a new cookie, until `POST /api/leave`.

    The same name again changes nothing, and another starts the next pupil. It is refused as
    `name_taken`, as `full`, or as `not_allowed` if the event is locked or the asker was removed.

    In a group's lesson a card holder needs no name. For anyone else but a host it is a request:
    `you.asking` is true until a host sends `approve` or `deny`.
    """
    enter(request, roster_for(request, code), body.name, join_event)
    return _answer(request, code)


@router.post("/events/{code}/reclaim", response=EventState)
def reclaim(request: HttpRequest, code: str, body: JoinRequest) -> HttpResponse:
    """Asks the host for the place of the member with this name, as a new pupil.

    Only a group's teachers can approve a request that `has_card`, and the asker then sits down as
    that card's holder.
    """
    enter(request, roster_for(request, code), body.name, ask_for_place)
    return _answer(request, code)


@router.delete("/events/{code}/reclaim", response=EventState)
def stop_asking(request: HttpRequest, code: str) -> HttpResponse:
    """Takes the asker's request for a place back."""
    turn_back(request, roster_for(request, code).event.code)
    return _answer(request, code)


@router.post("/events/{code}/ready", response=EventState)
def ready(request: HttpRequest, code: str, body: ReadyRequest) -> HttpResponse:
    """`false` pauses the asker. It has no effect during a game."""
    roster = roster_for(request, code)
    place = own_place(request, roster)
    with on_behalf_of(_acting(request)):
        set_ready(roster.event, place.id, body.ready)
    return _answer(request, code)


@router.post("/events/{code}/choose", response=EventState)
def choose(request: HttpRequest, code: str, body: ChoiceRequest) -> HttpResponse:
    """For the higher seed of a knock-out's pairing, who may send it in advance.

    After 15 s, or the clock's days, they move second, or first if the goal is `make`.
    """
    roster = roster_for(request, code)
    place = own_place(request, roster)
    with on_behalf_of(_acting(request)), changing(roster.event.code) as event:
        rounds.choose_starter(event, place.id, starts=body.starts)
        carry_on(event)
    return _answer(request, code)


@router.post("/events/{code}/withdraw", response=EventState)
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    """Leaves a tournament. After its start the asker keeps their place and forfeits the rest."""
    roster = roster_for(request, code)
    if place := roster.place_of(current_player_id(request)):
        with on_behalf_of(_acting(request)), changing(roster.event.code) as event:
            for member in event.members.filter(pk=place.id):
                members.withdraw(event, member)
            carry_on(event)
    return _answer(request, code)


@router.post("/events/{code}/finished", response=EventState)
def finished(request: HttpRequest, code: str, body: FinishedRequest) -> HttpResponse:
    """Hands in a lesson's activity. A wrong solution is refused as `bad_request`.

    It is the won game as text or, for `five-dots`, a `0` or `1` for each line from AB to DE.
    """
    roster = roster_for(request, code)
    place = own_place(request, roster)
    player = _acting(request)
    require_solved(body.activity, body.solution)
    with on_behalf_of(player):
        note_finished(roster.event.code, place.id, body.activity)
    return _answer(request, code)


@router.post("/events/{code}/control", response=EventState)
def take_control(request: HttpRequest, code: str, body: ControlRequest) -> HttpResponse:
    """For hosts. Each `do` reads only the fields that it needs."""
    code = hosted_roster(request, code).event.code
    player = _acting(request)
    if body.do == "final":
        limits.EVENTS_PER_PLAYER.spend(player.pk)
    with on_behalf_of(player), changing(code) as event:
        carry_out(event, body, player)
    return _answer(request, code)


@router.get("/events/{code}/games", response=GamesPage)
@slow("study")
def read_games(request: HttpRequest, code: str, query: Query[PageQuery]) -> GamesPage:
    """Newest first, 50 to a page. While anything is hidden, only a host gets others' games."""
    spend_poll(request)
    roster, player = roster_for(request, code), current_player_id(request)
    if roster.format.is_private and not roster.is_inside(player):
        raise Refusal("not_allowed", _("Join first, with the code and your name."))
    matches, pages = page_of_games(roster, player, query.page)
    now = service_clock.reading()
    return {"games": [state_for(match, now, player) for match in matches], "pages": pages}
