"""How a `Match` is written into the columns of a `Game`, and read back.

`moves` is like `AB0 CD1`: two dots and a colour each. `kinds` has a letter a seat: human,
ai or open. `clocks`, `times`, `score` and `takebacks_asked` are numbers with spaces between.
`offers` is like `rematch:0 takeback:1:0`: a kind, a seat, and any seat that closed it.
`terms` is a JSON object of those that differ from the mode's preset. In an event's game,
`names` is a JSON list of the names that the seats have in that event.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from game.models.game import PLAYER_FIELDS
from game.referee.match import AI_SEAT, OPEN_SEAT, Match, Offer, Seat, TimeControl
from game.referee.seating import house_seat
from game.referee.terms import PRESETS, Mode, Terms
from game.sim.house_bots import HOUSE_BOTS
from game.sim.position import Move, Position
from game.sim.variants import VARIANTS

_A = ord("A")


@cache
def _write_move(move: Move) -> str:
    a, b, colour = move
    return f"{chr(_A + a)}{chr(_A + b)}{colour}"


@cache
def _read_move(text: str) -> Move:
    return ord(text[0]) - _A, ord(text[1]) - _A, int(text[2])


def read_moves(moves: str) -> list[Move]:
    return list(map(_read_move, moves.split()))


def read_position(variant: str, moves: str) -> Position:
    return Position.replay(VARIANTS[variant], read_moves(moves))


def _write_numbers(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _read_numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def _write_terms(mode: Mode, terms: Terms) -> str:
    preset = PRESETS[mode]._asdict()
    own = {name: value for name, value in terms._asdict().items() if value != preset[name]}
    return json.dumps(own) if own else ""


@lru_cache(maxsize=1024)
def _read_terms(mode: Mode, text: str) -> Terms:
    return PRESETS[mode]._replace(**json.loads(text or "{}"))


def _write_offer(offer: Offer) -> str:
    return ":".join(str(part) for part in offer if part is not None)


def _read_offer(text: Any) -> Offer:
    kind, *seats = text.split(":")
    return Offer(kind, *map(int, seats))


def fixed_columns(match: Match) -> dict[str, Any]:
    """The columns that never change once the game exists."""
    return {
        "id": match.id,
        "mode": match.mode,
        "terms": _write_terms(match.mode, match.terms),
        "event": match.terms.event or "",
        "variant": match.variant.id,
        "level": match.level,
        "host": match.host,
        "clock_seconds": match.control.seconds if match.control else None,
        "clock_increment": match.control.increment if match.control else 0,
        "series": match.series,
        "round": match.round,
        "score": _write_numbers(match.score),
    }


_STORED_AS_THEY_ARE = (
    *("status", "loser", "ended_by", "start_ply", "is_assisted", "rewound_at"),
    *("is_paused", "resumed_at"),
)
"""Seldom changed, and held by a column just as by a `Match`."""
_seldom_changed = attrgetter(*_STORED_AS_THEY_ARE, "reason", "offers", "takebacks_asked", "next_id")


def changed_columns(before: Match | None, after: Match) -> dict[str, Any]:
    """The other columns, less those that are sure to hold the right value already."""
    columns: dict[str, Any] = {
        "revision": after.revision,
        "moves": " ".join(map(_write_move, after.position.moves)),
        "times": _write_numbers(after.times),
        "turn": after.turn,
        "clocks": _write_numbers(after.clocks),
        "waiting_since": after.waiting_since,
    }
    if before is None or before.seats != after.seats:
        columns["kinds"] = "".join(seat.kind[0] for seat in after.seats)
        for field, seat in zip(PLAYER_FIELDS, after.seats, strict=False):
            columns[f"{field}_id"] = seat.player
        columns["invitee_id"] = after.invitee.player if after.invitee else None
        if after.terms.event:
            columns["names"] = json.dumps([seat.name for seat in after.seats])
    if before is None or _seldom_changed(before) != _seldom_changed(after):
        columns.update({name: getattr(after, name) for name in _STORED_AS_THEY_ARE})
        columns["reason"] = after.reason or ""
        columns["offers"] = " ".join(map(_write_offer, after.offers))
        columns["takebacks_asked"] = _write_numbers(after.takebacks_asked)
        columns["next_id"] = after.next_id or ""
    return columns


MATCH_VALUES = (
    *("id", "revision", "mode", "terms", "variant", "level", "moves", "times", "kinds", "names"),
    *("host", "clock_seconds", "clock_increment", "clocks", "waiting_since", "reason"),
    *("series", "round", "score", "offers", "takebacks_asked", "next_id", *_STORED_AS_THEY_ARE),
    *(
        field + part
        for field in (*PLAYER_FIELDS, "invitee")
        for part in ("", "__name", "__account", "__is_bot")
    ),
)
"""What `read_match` needs from `QuerySet.values`."""


def read_match(row: Mapping[str, Any]) -> Match:
    seconds, terms = row["clock_seconds"], _read_terms(row["mode"], row["terms"])
    ai_seat = house_seat(HOUSE_BOTS[terms.house_bot]) if terms.house_bot else AI_SEAT
    seats = [
        _read_person(field, row) if kind == "h" else ai_seat if kind == "a" else OPEN_SEAT
        for kind, field in zip(row["kinds"], PLAYER_FIELDS, strict=False)
    ]
    for number, name in enumerate(json.loads(row["names"]) if row["names"] else ()):
        if seats[number].player is not None:
            seats[number] = seats[number]._replace(name=name, has_account=False)
    return Match(
        id=row["id"],
        revision=row["revision"],
        mode=row["mode"],
        terms=terms,
        level=row["level"],
        status=row["status"],
        position=read_position(row["variant"], row["moves"]),
        times=_read_numbers(row["times"]),
        start_ply=row["start_ply"],
        is_assisted=bool(row["is_assisted"]),
        rewound_at=row["rewound_at"],
        seats=tuple(seats),
        host=row["host"],
        control=TimeControl(seconds, row["clock_increment"]) if seconds else None,
        clocks=_read_numbers(row["clocks"]),
        waiting_since=row["waiting_since"],
        is_paused=bool(row["is_paused"]),
        resumed_at=row["resumed_at"],
        loser=row["loser"],
        reason=row["reason"] or None,
        ended_by=row["ended_by"],
        series=row["series"],
        round=row["round"],
        score=_read_numbers(row["score"]),
        offers=tuple(map(_read_offer, row["offers"].split())),
        takebacks_asked=_read_numbers(row["takebacks_asked"]),
        invitee=_read_person("invitee", row) if row["invitee"] else None,
        next_id=row["next_id"] or None,
    )


def _read_person(field: str, row: Mapping[str, Any]) -> Seat:
    has_account, is_bot = row[f"{field}__account"] is not None, bool(row[f"{field}__is_bot"])
    return Seat("human", row[field], row[f"{field}__name"] or "", has_account, is_bot)
