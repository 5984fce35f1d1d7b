"""A game as the server sends it."""

from functools import lru_cache
from typing import Any, Literal, cast

from typing_extensions import TypedDict

from game.live.presence import Presence
from game.live.topic import Encoder
from game.live.wire import encode
from game.referee import clocks, series
from game.referee.match import OPEN_SEAT, Match, Reason, Seat, Status
from game.referee.offers import lacks_a_player
from game.referee.terms import Mode, Terms
from game.sim.lines import Line
from game.sim.opponents import Level, looseness
from game.sim.position import Move


class SeatState(TypedDict):
    name: str
    kind: Literal["human", "ai", "open"]
    clock_ms: int | None
    account: bool
    bot: bool


class Challenge(TypedDict):
    to: str
    bot: bool


class Result(TypedDict):
    loser: int | None
    reason: Reason
    dots: tuple[int, ...]


class Clock(TypedDict):
    seconds: int
    increment: int
    days: int | None
    running: bool


class Allowed(TypedDict):
    """The terms that a page needs."""

    streak: bool
    one_device: bool
    presence: bool
    undo: bool
    hints: bool
    takebacks: bool
    claims: bool
    call_off: bool
    phrases: bool
    rematch: bool
    first_move_forfeits: bool


class MatchState(TypedDict):
    games: int
    number: int
    over: bool
    winner: int | None


class Declined(TypedDict):
    kind: str
    seat: int
    by: int


class SeatPresence(TypedDict):
    online: bool
    claim_in_ms: int | None


class PresenceState(TypedDict):
    type: Literal["presence"]
    seats: list[SeatPresence]
    watching: int


class SharedState(TypedDict):
    """The part of a state that is the same for everyone in the room."""

    type: Literal["state"]
    id: str
    revision: int
    mode: Mode
    variant: str
    level: Level | None
    status: Status
    seats: list[SeatState]
    host: int
    turn: int | None
    moves: tuple[Move, ...]
    poison: list[list[Line]]
    closed_lines: list[Line]
    clock: Clock | None
    result: Result | None
    aborted: Reason | None
    streak: int | None
    care: float | None
    score: tuple[int, ...]
    draws: int
    rematch: list[int]
    takeback: list[int]
    declined: list[Declined]
    unseen: tuple[int, ...]
    next: str | None
    latest: str
    terms: Allowed
    match: MatchState | None
    rated: bool
    challenge: Challenge | None
    event: str | None
    paused: bool
    held_for: int | None
    void: bool
    start_ply: int
    waited_ms: int
    first_move_ms: int | None
    ended_by: int | None


class State(SharedState):
    your_seats: tuple[int, ...]
    challenges_you: bool


def seat_name(seat: Seat) -> str:
    return seat.name or {"ai": "AI", "open": "", "human": "Anonymous"}[seat.kind]


@lru_cache(maxsize=256)
def _allowed(terms: Terms) -> Allowed:
    return cast(Allowed, {name: getattr(terms, name) for name in Allowed.__annotations__})


def clock_readings(match: Match, now: int) -> list[int | None]:
    if match.control is None:
        return [None] * len(match.seats)
    left = clocks.clocks_at(match, now)
    return [None if seat.kind == "ai" else ms for seat, ms in zip(match.seats, left, strict=True)]


def _clock(match: Match) -> Clock | None:
    if match.control is None:
        return None
    return {
        "seconds": match.control.seconds,
        "increment": match.control.increment,
        "days": match.terms.days,
        "running": clocks.running_seat(match) is not None,
    }


def _match_state(game: Match) -> MatchState | None:
    if game.terms.games == 1:
        return None
    return {
        "games": game.terms.games,
        "number": game.terms.number,
        "over": series.is_match_over(game),
        "winner": series.match_winner(game),
    }


def _challenge(match: Match) -> Challenge | None:
    if OPEN_SEAT not in match.seats:
        return None
    invitee = match.invitee or Seat("human")
    return {"to": seat_name(invitee), "bot": invitee.is_bot}


def shared_state(match: Match, now: int) -> SharedState:
    position, terms, streak, offers = match.position, match.terms, match.streak, match.offers
    if match.is_over and lacks_a_player(match):
        terms = terms._replace(rematch=False)
    first_move_due = clocks.first_move_due_at(match)
    result: Result | None = None
    if match.status == "finished" and match.reason:
        result = {"loser": match.loser, "reason": match.reason, "dots": position.closed}
    return {
        "type": "state",
        "id": match.id,
        "revision": match.revision,
        "mode": match.mode,
        "variant": position.variant.id,
        "level": match.level if streak is None else None,
        "status": match.status,
        "seats": [
            {
                "name": seat_name(seat),
                "kind": seat.kind,
                "clock_ms": left,
                "account": seat.has_account,
                "bot": seat.is_bot,
            }
            for seat, left in zip(match.seats, clock_readings(match, now), strict=True)
        ],
        "host": match.host,
        "turn": match.turn,
        "moves": position.moves,
        "poison": [position.variant.lines_in(lines) for lines in position.poison],
        "closed_lines": position.closed_lines,
        "clock": _clock(match),
        "result": result,
        "aborted": match.reason if match.status == "aborted" else None,
        "streak": streak,
        "care": None if streak is None else round(1 - looseness(streak), 4),
        "score": match.wins,
        "draws": match.draws,
        "rematch": match.offering("rematch") if offers else [],
        "takeback": match.offering("takeback") if offers else [],
        "declined": [
            {"kind": kind, "seat": seat, "by": by} for kind, seat, by in offers if by is not None
        ],
        "unseen": match.unseen,
        "next": match.next_id,
        "latest": match.latest_id or match.next_id or match.id,
        "terms": _allowed(terms),
        "match": _match_state(match),
        "rated": terms.rated,
        "challenge": _challenge(match) if terms.challenge else None,
        "event": terms.event,
        "paused": match.stands_still,
        "held_for": match.held_for,
        "void": match.is_void,
        "start_ply": match.start_ply,
        "waited_ms": 0 if match.is_over else max(0, now - match.waiting_since),
        "first_move_ms": None if first_move_due is None else max(0, first_move_due - now),
        "ended_by": match.ended_by,
    }


def state_for(match: Match, now: int, player: int | None) -> State:
    return {
        **shared_state(match, now),
        "your_seats": match.seats_of(player),
        "challenges_you": match.challenges(player),
    }


def state_encoder(match: Match, now: int) -> Encoder:
    """Encodes the state once, and completes it for each player and once for all spectators."""
    unclosed, named = encode(shared_state(match, now))[:-1], match.players_and_invitee

    def complete(player: int | None) -> str:
        seats = list(match.seats_of(player))
        is_challenged = "true" if match.challenges(player) else "false"
        return f'{unclosed},"your_seats":{seats},"challenges_you":{is_challenged}}}'

    for_spectators = complete(None)
    return lambda player: complete(player) if player in named else for_spectators


def presence_state(match: Match, presence: Presence, now: int) -> PresenceState:
    """Where the terms do not follow presence, every seat counts as online."""
    absences = presence.absences(match) if match.terms.presence else {}
    patience = match.terms.claim_after_ms if match.terms.claims else None
    seats: list[SeatPresence] = [
        {
            "online": seat.kind != "open" and number not in absences,
            "claim_in_ms": (
                max(0, absences[number] + patience - now)
                if patience and number in absences
                else None
            ),
        }
        for number, seat in enumerate(match.seats)
    ]
    return {"type": "presence", "seats": seats, "watching": presence.watching}


def pong(match: Match, now: int) -> dict[str, Any]:
    clock = {"clock_ms": clock_readings(match, now)} if match.control else {}
    return {"type": "pong", "revision": match.revision, **clock}
