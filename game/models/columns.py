"""How a `Match` is written into the columns of a `Game`, and read back.

A field of `Match` is stored in the column of the same name, so a new one needs nothing here
unless it is in `_FORMATS` or spread over several columns.

`moves` is like `AB0 CD1`: two dots and a colour each. `kinds` has a letter a seat: human,
ai or open. `clocks`, `times`, `score` and `takebacks_asked` are numbers with spaces between.
`terms` is a JSON object of those that differ from the mode's preset. In an event's game,
`names` is a JSON list of the names that the seats have in that event.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import compress
from operator import is_not
from typing import Any, NamedTuple

from game.models.game import OFFER_FIELDS, PLAYER_FIELDS, UNSEEN_FIELDS, Game
from game.referee.match import AI_SEAT, OPEN_SEAT, Match, Offer, Seat, TimeControl
from game.referee.seating import house_seat
from game.referee.terms import PRESETS, Mode, Terms
from game.sim.house_bots import HOUSE_BOTS
from game.sim.position import Move, Position
from game.sim.variants import PLAYABLE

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
    return Position.replay(PLAYABLE[variant], read_moves(moves))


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


def _as_it_is(value: Any) -> Any:
    return value


class _Format(NamedTuple):
    write: Callable[[Any], Any] = _as_it_is
    read: Callable[[Any], Any] = _as_it_is


_NUMBERS = _Format(_write_numbers, _read_numbers)
_TEXT_OR_NONE = _Format(lambda value: value or "", lambda text: text or None)
_FORMATS = {
    **dict.fromkeys(("times", "clocks", "score", "takebacks_asked"), _NUMBERS),
    **dict.fromkeys(("reason", "next_id"), _TEXT_OR_NONE),
    "is_void": _Format(read=bool),
    "earlier_draws": _Format(read=lambda count: count or 0),
}


def _position_columns(match: Match) -> dict[str, Any]:
    return {"variant": match.variant.id, "moves": " ".join(map(_write_move, match.position.moves))}


def _terms_columns(match: Match) -> dict[str, Any]:
    return {"terms": _write_terms(match.mode, match.terms), "event": match.terms.event or ""}


def _control_columns(match: Match) -> dict[str, Any]:
    seconds, increment = match.control or (None, 0)
    return {"clock_seconds": seconds, "clock_increment": increment}


def _seat_columns(match: Match) -> dict[str, Any]:
    seats = match.seats
    return {
        "kinds": "".join(seat.kind[0] for seat in seats),
        "names": json.dumps([seat.name for seat in seats]) if match.terms.event else "",
        **{f"{field}_id": seat.player for field, seat in zip(PLAYER_FIELDS, seats, strict=False)},
    }


def _offer_columns(match: Match) -> dict[str, Any]:
    columns: dict[str, Any] = {
        field + part: None for field in OFFER_FIELDS for part in ("", "_closed_by")
    }
    for kind, seat, closed_by in match.offers:
        columns |= {OFFER_FIELDS[seat]: kind, f"{OFFER_FIELDS[seat]}_closed_by": closed_by}
    return columns


_SPREAD: dict[str, Callable[[Match], dict[str, Any]]] = {
    "position": _position_columns,
    "terms": _terms_columns,
    "control": _control_columns,
    "seats": _seat_columns,
    "invitee": lambda match: {"invitee_id": match.invitee and match.invitee.player},
    "offers": _offer_columns,
    "unseen": lambda match: {
        field: seat in match.unseen for seat, field in enumerate(UNSEEN_FIELDS)
    },
}
_COLUMNS = [field.name for field in Game._meta.fields]
_SINGLE = {
    name: _FORMATS.get(name, _Format())
    for name in Match._fields
    if name in _COLUMNS and name not in _SPREAD
}


def columns_of(match: Match, before: Match | None = None) -> dict[str, Any]:
    """All of its columns, or those that may differ from the ones that hold `before`."""
    columns = {"turn": match.turn}
    for name in compress(Match._fields, map(is_not, match, before)) if before else Match._fields:
        if name in _SINGLE:
            columns[name] = _SINGLE[name].write(getattr(match, name))
        elif name in _SPREAD:
            columns |= _SPREAD[name](match)
    return columns


PERSON_FIELDS = (*PLAYER_FIELDS, "invitee")
MATCH_VALUES = (
    *(name for name in _COLUMNS if name not in ("created_at", "finished_at")),
    *(f"{field}__{part}" for field in PERSON_FIELDS for part in ("name", "account", "is_bot")),
)
"""What `read_match` needs from `QuerySet.values`."""


def read_match(row: Mapping[str, Any]) -> Match:
    seconds, terms = row["clock_seconds"], _read_terms(row["mode"], row["terms"])
    return Match(
        **{name: read(row[name]) for name, (_, read) in _SINGLE.items()},
        position=read_position(row["variant"], row["moves"]),
        terms=terms,
        control=TimeControl(seconds, row["clock_increment"]) if seconds else None,
        seats=_read_seats(row, terms),
        invitee=_read_person("invitee", row) if row["invitee"] else None,
        unseen=tuple(seat for seat, field in enumerate(UNSEEN_FIELDS) if row[field]),
        offers=tuple(
            Offer(row[field], seat, row[f"{field}_closed_by"])
            for seat, field in enumerate(OFFER_FIELDS)
            if row[field]
        ),
    )


def _read_seats(row: Mapping[str, Any], terms: Terms) -> tuple[Seat, ...]:
    ai_seat = house_seat(HOUSE_BOTS[terms.house_bot]) if terms.house_bot else AI_SEAT
    seats = [
        _read_person(field, row) if kind == "h" else ai_seat if kind == "a" else OPEN_SEAT
        for kind, field in zip(row["kinds"], PLAYER_FIELDS, strict=False)
    ]
    for number, name in enumerate(json.loads(row["names"]) if row["names"] else ()):
        if seats[number].player is not None:
            seats[number] = seats[number]._replace(name=name, has_account=False)
    return tuple(seats)


def _read_person(field: str, row: Mapping[str, Any]) -> Seat:
    has_account, is_bot = row[f"{field}__account"] is not None, bool(row[f"{field}__is_bot"])
    return Seat("human", row[field], row[f"{field}__name"] or "", has_account, is_bot)
