"""What the server sends."""

from typing import Any, Literal

from pydantic_core import to_json
from typing_extensions import TypedDict

from game.common.refusal import Refusal
from game.live.presence import Presence
from game.referee import clocks
from game.referee.endings import CLAIM_AFTER_MS
from game.referee.match import Match, Mode, Reason, Seat, Status
from game.sim.opponents import Level, looseness
from game.sim.position import Move
from game.sim.variants import Line


class SeatState(TypedDict):
    name: str
    kind: Literal["human", "ai", "open"]
    clock_ms: int | None
    account: bool


class Result(TypedDict):
    loser: int
    reason: Reason
    dots: tuple[int, ...]


class Clock(TypedDict):
    seconds: int
    increment: int
    running: bool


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
    clock: Clock | None
    result: Result | None
    aborted: Reason | None
    streak: int | None
    care: float | None
    score: tuple[int, ...]
    rematch: tuple[int, ...]
    next: str | None


class State(SharedState):
    your_seats: tuple[int, ...]


def encode(message: Any) -> str:
    return to_json(message).decode()


def seat_name(seat: Seat) -> str:
    return seat.name or {"ai": "AI", "open": "", "human": "Anonymous"}[seat.kind]


def shared_state(match: Match, now: int) -> SharedState:
    position, control, streak = match.position, match.control, match.streak
    left = clocks.clocks_at(match, now)
    result: Result | None = None
    if match.loser is not None and match.reason:
        result = {"loser": match.loser, "reason": match.reason, "dots": position.closed}
    clock: Clock | None = None
    if control:
        running = clocks.running_seat(match) is not None
        clock = {"seconds": control.seconds, "increment": control.increment, "running": running}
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
                "clock_ms": left[number] if control and seat.kind != "ai" else None,
                "account": seat.has_account,
            }
            for number, seat in enumerate(match.seats)
        ],
        "host": match.host,
        "turn": match.turn,
        "moves": position.moves,
        "poison": [position.variant.lines_in(lines) for lines in position.poison],
        "clock": clock,
        "result": result,
        "aborted": match.reason if match.status == "aborted" else None,
        "streak": streak,
        "care": None if streak is None else round(1 - looseness(streak), 4),
        "score": match.wins,
        "rematch": match.offers,
        "next": match.next_id,
    }


def state_for(match: Match, now: int, player: int | None) -> State:
    return {**shared_state(match, now), "your_seats": match.seats_of(player)}


def with_your_seats(encoded_shared_state: str, seats: tuple[int, ...]) -> str:
    """Completes a state without encoding all of it again."""
    return f'{encoded_shared_state[:-1]},"your_seats":{list(seats)}}}'


def presence_message(match: Match, presence: Presence, now: int) -> str:
    """Seats are followed in friend games only; elsewhere they all count as online."""
    absences = presence.absences(match) if match.mode == "friend" else {}
    seats = [
        {
            "online": seat.kind != "open" and number not in absences,
            "claim_in_ms": (
                max(0, absences[number] + CLAIM_AFTER_MS - now) if number in absences else None
            ),
        }
        for number, seat in enumerate(match.seats)
    ]
    return encode({"type": "presence", "seats": seats, "watching": presence.watching})


def error_message(refusal: Refusal, about: str | None) -> str:
    return encode({"type": "error", **refusal.as_json(), "about": about})
