"""A tournament's rounds, as the server sends them."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from game.events.formats.in_rounds import InRounds
from game.events.rounds.bouts import Bout
from game.events.rounds.schedules import Slot
from game.events.rounds.table import Table
from game.live.clock import service_clock
from game.models import Event


class Choosing(TypedDict):
    member: int
    in_ms: int | None


class PairingState(TypedDict):
    """A bye has one member. `winner` is null if the pairing is drawn or not over."""

    id: int
    slot: int
    members: list[int]
    games: list[str]
    over: bool
    winner: int | None
    points: list[float]
    corrected: NotRequired[bool]
    replayed: NotRequired[bool]
    forfeited: NotRequired[list[int]]
    void_games: NotRequired[list[str]]
    choosing: NotRequired[Choosing]


class Upcoming(TypedDict):
    """A winner who is not yet known is null. In a knock-out, slots 0 and 1 lead to slot 0."""

    slot: int
    members: list[int | None]


class Next(TypedDict):
    round: int
    opponent: int | None
    bye: bool


def _ms_until(moment: int | None) -> int | None:
    return None if moment is None else max(0, moment - service_clock.reading())


def tournament_fields(
    event: Event, its_format: InRounds, table: Table, count: int
) -> dict[str, Any]:
    entrants = range(max(count, its_format.fewest_members))
    to_come = [] if event.status == "ended" else table.schedule[table.rounds_begun :]
    # The table is read after the event, so it may hold the round that the countdown was for.
    is_between_rounds = event.is_pairing and table.rounds_begun == event.rounds_begun
    return {
        "format": event.format,
        "seeding": event.seeding,
        "games_per_match": table.rules.games_per_match,
        "round_count": len(table.schedule or its_format.schedule(entrants, [])),
        "fewest": its_format.fewest_members,
        "most": its_format.most_members,
        "first_move_ms": its_format.terms(event, against_ai=False).first_move_ms,
        "next_round_in_ms": _ms_until(event.next_round_at) if is_between_rounds else None,
        "lesson": event.lesson_id,
        "upcoming": [
            [{"slot": slot, "members": members} for slot, members in enumerate(slots) if members]
            for slots in to_come
        ],
    }


def rounds_state(event: Event, table: Table, *, with_games: bool) -> list[list[PairingState]]:
    rounds: list[list[PairingState]] = [[] for _round in range(table.rounds_begun)]
    for bout in table.bouts:
        is_choosing = event.is_under_way and table.awaits_choice(bout)
        shown = bout if with_games else bout._replace(games=(), void_games=())
        rounds[bout.round - 1].append(_pairing(shown, is_choosing=is_choosing))
    return rounds


def _pairing(bout: Bout, *, is_choosing: bool) -> PairingState:
    state: PairingState = {
        "id": bout.id,
        "slot": bout.slot,
        "members": list(bout.members),
        "games": list(bout.games),
        "over": bout.result.is_over,
        "winner": bout.winner,
        "points": [bout.tally_of(member).points for member in bout.members],
    }
    if bout.is_corrected:
        state["corrected"] = True
    if bout.is_replayed:
        state["replayed"] = True
    if bout.result.forfeits:
        state["forfeited"] = [bout.members[side] for side in sorted(bout.result.forfeits)]
    if bout.void_games:
        state["void_games"] = list(bout.void_games)
    if is_choosing:
        chooser = bout.members[bout.higher]
        state["choosing"] = {"member": chooser, "in_ms": _ms_until(bout.choose_by)}
    return state


def next_state(member: int, number: int, slot: Slot) -> Next:
    others = [each for each in slot if each != member]
    return {"round": number, "opponent": others[0] if others else None, "bye": not others}
