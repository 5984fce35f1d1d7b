"""An event as the server sends it. Of a private one, an outsider learns only that it exists."""

import math
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Any, Literal, NotRequired

from django.utils import timezone
from typing_extensions import TypedDict

from game.events.formats import Kind, Seeding, TournamentFormat, rounds_of
from game.events.places import Place
from game.events.queries import Roster, Summary
from game.events.requests import Activity
from game.events.round_state import (
    Next,
    PairingState,
    Upcoming,
    next_state,
    rounds_state,
    tournament_fields,
)
from game.events.rounds.table import NextSlots
from game.live.topic import Encoder
from game.live.wire import encode, with_field


class MemberState(TypedDict):
    id: int
    name: str
    number: int
    bot: bool
    rank: int | None
    wins: int
    losses: int
    draws: int
    points: float
    doubled: bool
    present: bool
    ready: bool
    paused: bool
    game: str | None
    last_game: str | None
    finished: list[str]
    seed: NotRequired[int | None]
    withdrawn: NotRequired[bool]
    out: NotRequired[bool]
    tie_breaks: NotRequired[list[float]]


class You(TypedDict):
    member: int | None
    host: bool
    ready: bool
    game: str | None
    asking: bool
    next: NotRequired[Next | None]


class Named(TypedDict):
    id: int
    name: str


class PlaceRequest(Named):
    has_card: bool


class EventState(TypedDict):
    """An outsider gets only a class's `code`, `kind`, `name` and `status`, and `locked` if it is.

    `members` is in the order of the standings. Level members share a `rank` (1, 2, 2, 4), and
    whoever has played nothing comes last. `contest` says whether members are shown the standings,
    and `winners` has member ids after the end.

    Only hosts get `requests`, `removed` and, outside tournaments, `former`: the removed members
    whose results count. With `hides_standings`, a member gets only their own row, with a null
    `rank`. With `hides_names`, the other rows are named `Player N` after their `number`, and name
    no games. With either, a pupil can open only their own games.

    A tournament has a list in `rounds` for each round begun, and in `upcoming` for each other.
    """

    code: str
    kind: Kind
    name: str
    status: Literal["open", "running", "paused", "ended"]
    revision: NotRequired[int]
    you: NotRequired[You]
    members: NotRequired[list[MemberState]]
    count: NotRequired[int]
    pages: NotRequired[int]
    contest: NotRequired[bool]
    variant: NotRequired[str]
    clock: NotRequired[dict[str, int] | None]
    ai: NotRequired[bool]
    public: NotRequired[bool]
    bots: NotRequired[bool]
    minutes: NotRequired[int | None]
    starts_at: NotRequired[datetime | None]
    starts_in_ms: NotRequired[int | None]
    ends_in_ms: NotRequired[int | None]
    locked: NotRequired[bool]
    gives_names: NotRequired[bool]
    hides_names: NotRequired[bool]
    hides_standings: NotRequired[bool]
    activity: NotRequired[Activity | Literal["task"] | None]
    task: NotRequired[int | None]
    spotlight: NotRequired[str | None]
    summary: NotRequired[Summary | None]
    requests: NotRequired[list[PlaceRequest]]
    removed: NotRequired[list[Named]]
    former: NotRequired[list[MemberState]]
    winners: NotRequired[list[int]]
    final: NotRequired[str | None]
    format: NotRequired[TournamentFormat]
    seeding: NotRequired[Seeding]
    games_per_match: NotRequired[int]
    round_count: NotRequired[int]
    fewest: NotRequired[int]
    most: NotRequired[int]
    first_move_ms: NotRequired[int | None]
    next_round_in_ms: NotRequired[int | None]
    lesson: NotRequired[str | None]
    rounds: NotRequired[list[list[PairingState]]]
    upcoming: NotRequired[list[list[Upcoming]]]


def shown_name(place: Place) -> str:
    """A state is the same for every reader, so pages translate the stand-in themselves."""
    return place.name or "Anonymous"


def _ms_until(moment: datetime | None) -> int | None:
    if moment is None:
        return None
    return max(0, round((moment - timezone.now()).total_seconds() * 1000))


def _heading(roster: Roster) -> dict[str, Any]:
    event = roster.event
    return {"code": event.code, "kind": event.kind, "name": event.name, "status": event.status}


def _shared(roster: Roster) -> dict[str, Any]:
    event, count = roster.event, len(roster.members)
    per_page, in_rounds = roster.format.standings_per_page, rounds_of(event)
    clock = event.control._asdict() if event.control else None
    return {
        **_heading(roster),
        **(
            tournament_fields(event, in_rounds, roster.table, count)
            if in_rounds and roster.table
            else {"final": roster.final}
        ),
        "revision": roster.revision,
        "count": count,
        "pages": max(1, math.ceil(count / per_page)) if per_page else 1,
        "contest": roster.format.is_contest,
        "variant": event.variant,
        "clock": {"days": event.days} if event.days else clock,
        "ai": event.has_ai,
        "public": event.is_public,
        "bots": event.admits_bots,
        "minutes": event.minutes,
        "starts_at": event.starts_at,
        "starts_in_ms": _ms_until(event.starts_at) if event.status == "open" else None,
        "ends_in_ms": _ms_until(event.ends_at) if event.is_under_way and event.minutes else None,
        "locked": event.is_locked,
        "gives_names": event.gives_names,
        "hides_names": event.hides_names,
        "hides_standings": event.hides_standings,
        "activity": event.activity or None,
        "task": event.task_id,
        "spotlight": event.spotlight or None,
        "summary": roster.summary,
        "winners": [] if event.hides_standings else [place.id for place in roster.winners],
    }


def _member(roster: Roster, place: Place, number: int) -> MemberState:
    points_for_win = roster.format.points_for_win
    state: MemberState = {
        "id": place.id,
        "name": shown_name(place),
        "number": number,
        "bot": place.id in roster.bots,
        "rank": roster.ranks.get(place.id),
        "wins": place.wins,
        "losses": place.losses,
        "draws": place.draws,
        "points": place.points,
        "doubled": points_for_win(place.wins_in_a_row) > points_for_win(0),
        "present": place.id in roster.present,
        "ready": place.ready_at is not None,
        "paused": place.is_paused,
        "game": place.game or None,
        "last_game": place.last_game or None,
        "finished": roster.finished.get(place.id, []),
    }
    if table := roster.table:
        state["seed"], state["withdrawn"] = place.seed, place.is_withdrawn
        state["out"] = place.id in table.out
        if place.id in table.tie_breaks:
            state["tie_breaks"] = list(table.tie_breaks[place.id])
    return state


def _nameless(member: MemberState) -> MemberState:
    """A game would give the name away."""
    return {**member, "name": f"Player {member['number']}", "game": None, "last_game": None}


def _you(roster: Roster, player: int | None, slots: NextSlots, *, is_asking: bool) -> str:
    place = roster.place_of(player)
    you: You = {
        "member": place.id if place else None,
        "host": player in roster.hosts,
        "ready": place is not None and place.ready_at is not None,
        "game": (place.game or None) if place else None,
        "asking": is_asking,
    }
    if roster.table:
        you["next"] = None
        if place and place.id in slots and not place.is_withdrawn:
            you["next"] = next_state(place.id, *slots[place.id])
    return encode(you)


def _named(place: Place) -> Named:
    return {"id": place.id, "name": shown_name(place)}


def _request(roster: Roster, place: Place) -> PlaceRequest:
    return {**_named(place), "has_card": place.id in roster.claimed_cards}


def event_encoder(roster: Roster, page: int = 1) -> Encoder:
    """Encodes what everyone gets once, and completes it for each player."""
    event, table, shown = roster.event, roster.table, roster.members
    if per_page := roster.format.standings_per_page:
        shown = shown[(page - 1) * per_page : page * per_page]
    heading, shared, numbers = encode(_heading(roster)), encode(_shared(roster)), roster.numbers
    claimed = [place for place in roster.members if place.claimant]
    slots = table.next_slots() if table and event.is_under_way else {}

    def row(place: Place, *, is_hidden: bool = False) -> MemberState:
        member = _member(roster, place, numbers[place.id])
        return _nameless(member) if is_hidden else member

    @cache
    def page_rows(is_hidden: bool) -> dict[int, str]:
        return {place.id: encode(row(place, is_hidden=is_hidden)) for place in shown}

    @cache
    def record(is_hidden: bool, is_host: bool) -> str:
        """All but the standings and `you`."""
        state = shared
        if table:
            rounds = rounds_state(event, table, with_games=not is_hidden)
            state = with_field(state, "rounds", encode(rounds))
        if table or is_host:
            former = [row(place, is_hidden=is_hidden) for place in roster.former]
            state = with_field(state, "former", encode(former))
        if is_host:
            state = with_field(
                state, "requests", encode([_request(roster, each) for each in claimed])
            )
            state = with_field(state, "removed", encode([_named(each) for each in roster.removed]))
        return state

    def rows_for(player: int | None) -> Iterable[str]:
        own = roster.place_of(player)
        if roster.hides_standings_from(player):
            return [encode({**row(own), "rank": None})] if own else []
        rows = page_rows(roster.hides_names_from(player))
        if own is None:
            return rows.values()
        return (rows | {own.id: page_rows(False).get(own.id) or encode(row(own))}).values()

    def state_for(player: int | None) -> str:
        is_asking = any(place.claimant == player for place in claimed)
        you = _you(roster, player, slots, is_asking=is_asking)
        if roster.format.is_private and not roster.is_inside(player):
            door = with_field(heading, "locked", "true") if event.is_locked else heading
            return with_field(door, "you", you) if is_asking else door
        state = record(roster.hides_names_from(player), player in roster.hosts)
        state = with_field(state, "members", f"[{','.join(rows_for(player))}]")
        return with_field(state, "you", you)

    return state_for
