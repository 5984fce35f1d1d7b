"""What `GET /api/games` and the topic `me` send: what waits on a player, and their games."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from game.play.queries.open_tasks import OpenTask
from game.play.queries.waiting import Item, Waiting
from game.play.state import State, seat_name, state_for
from game.referee.waiting import NEWS, Kind
from game.sim.house_bots import nearest_house_bot

OFFER_BOT_AFTER_MS = 15_000


class BotOffer(TypedDict):
    name: str
    rating: int
    in_ms: int


class SeekState(TypedDict):
    """`id` tells the asker's seeks apart, and `in_ms` is the time until a page offers the `bot`."""

    id: int
    variant: str
    rated: bool
    waited_ms: int
    bot: BotOffer


class Sender(TypedDict):
    name: str
    guest: bool


class ItemState(TypedDict):
    kind: Kind
    key: str
    url: str
    game: str
    others: list[Sender]
    part: Literal["game", "match", "rematch"]
    rated: bool
    your_turn: bool
    urgent: bool
    news: bool
    round: int | None
    rounds_left: int | None
    private: bool


class TaskItem(TypedDict):
    kind: Literal["task"]
    key: str
    url: str
    task: int
    task_kind: str
    done: int
    of: int


class OwnState(TypedDict):
    games: list[State]
    waiting: NotRequired[list[ItemState | TaskItem]]
    rematches: NotRequired[list[State]]
    seek: NotRequired[SeekState]


def item_state(item: Item, player: int | None) -> ItemState:
    kind, match = item
    seats = match.seats_of(player)
    others = [
        seat
        for seat in (*match.seats, match.invitee)
        if seat and seat.player != player and (seat.kind == "human" or seat.is_bot)
    ]
    if kind == "rematch":
        others = [match.seats[seat] for seat in match.offering("rematch")]
    opens_rematch = match.round and match.terms.number == 1 and not all(map(match.has_moved, seats))
    ends_match = match.status == "finished" and match.terms.games > 1
    return {
        "kind": kind,
        # A takeback leads to an earlier ply, and a device may pass to the opponent.
        "key": f"{match.id}.{kind}.{player}.{match.position.ply}.{match.rewound_at}",
        "url": f"/j/{match.terms.event}" if kind == "decider" else f"/g/{match.id}",
        "game": match.id,
        "others": [
            {"name": seat_name(seat), "guest": match.shows_as_guest(seat, player)}
            for seat in others
        ],
        "part": "match" if ends_match else "rematch" if opens_rematch else "game",
        "rated": match.terms.rated,
        "your_turn": kind in ("challenge", "decider") or match.turn in seats,
        "urgent": kind == "challenge"
        or (not match.terms.days and (kind == "decider" or not match.is_over)),
        "news": kind in NEWS,
        "round": match.terms.event_round,
        "rounds_left": match.terms.rounds_left,
        "private": match.terms.private,
    }


def _task_item(task: OpenTask, player: int | None) -> TaskItem:
    return {
        "kind": "task",
        "key": f"task.{task.id}.{player}.{task.done}",
        "url": "/homework",
        "task": task.id,
        "task_kind": task.kind,
        "done": task.done,
        "of": task.goal,
    }


def own_state(waiting: Waiting, now: int, player: int | None) -> OwnState:
    _, items, games, seek, tasks = waiting
    state: OwnState = {"games": [state_for(match, now, player) for match in games]}
    if items or tasks:
        state["waiting"] = [
            *(item_state(item, player) for item in items),
            *(_task_item(task, player) for task in tasks),
        ]
    if rematches := [match for kind, match in items if kind == "rematch"]:
        state["rematches"] = [state_for(match, now, player) for match in rematches]
    if seek:
        waited, bot = max(0, now - seek.since), nearest_house_bot(seek.rating, seek.variant)
        state["seek"] = {
            "id": seek.since,
            "variant": seek.variant,
            "rated": seek.is_rated,
            "waited_ms": waited,
            "bot": {
                "name": bot.name,
                "rating": bot.rating(seek.variant),
                "in_ms": max(0, OFFER_BOT_AFTER_MS - waited),
            },
        }
    return state
