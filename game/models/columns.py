"""How a `Match` is written into the columns of a `Game`, and read back.

`moves` is like `AB0 CD1`: two dots and a colour each. `kinds` has a letter a seat: human,
ai or open. `clocks`, `score` and `offers` are numbers with spaces between.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from game.models.game import PLAYER_FIELDS
from game.referee.match import AI_SEAT, OPEN_SEAT, Match, Seat, TimeControl
from game.sim.position import Move, Position
from game.sim.variants import VARIANTS

_A = ord("A")


@cache
def _write_move(move: Move) -> str:
    a, b, colour = move
    return f"{chr(_A + a)}{chr(_A + b)}{colour}"


def read_position(variant: str, moves: str) -> Position:
    return Position.replay(
        VARIANTS[variant],
        ((ord(move[0]) - _A, ord(move[1]) - _A, int(move[2])) for move in moves.split()),
    )


def _write_numbers(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _read_numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def fixed_columns(match: Match) -> dict[str, Any]:
    """The columns that never change once the game exists."""
    return {
        "id": match.id,
        "mode": match.mode,
        "variant": match.variant.id,
        "level": match.level,
        "host": match.host,
        "clock_seconds": match.control.seconds if match.control else None,
        "clock_increment": match.control.increment if match.control else 0,
        "series": match.series,
        "round": match.round,
        "score": _write_numbers(match.score),
    }


def changed_columns(before: Match | None, after: Match) -> dict[str, Any]:
    """The other columns, less those that are sure to hold the right value already."""
    columns: dict[str, Any] = {
        "revision": after.revision,
        "moves": " ".join(map(_write_move, after.position.moves)),
        "clocks": _write_numbers(after.clocks),
        "waiting_since": after.waiting_since,
    }
    if before is None or before.seats != after.seats:
        columns["kinds"] = "".join(seat.kind[0] for seat in after.seats)
        for field, seat in zip(PLAYER_FIELDS, after.seats, strict=False):
            columns[f"{field}_id"] = seat.player
    if before is None or before.status != after.status or after.is_over:
        columns["status"] = after.status
        columns["loser"] = after.loser
        columns["reason"] = after.reason or ""
        columns["offers"] = _write_numbers(after.offers)
        columns["next_id"] = after.next_id or ""
    return columns


MATCH_VALUES = (
    *("id", "revision", "mode", "variant", "level", "status", "moves", "kinds", "host"),
    *("clock_seconds", "clock_increment", "clocks", "waiting_since", "loser", "reason"),
    *("series", "round", "score", "offers", "next_id"),
    *(field + part for field in PLAYER_FIELDS for part in ("", "__name", "__account")),
)
"""What `read_match` needs from `QuerySet.values`."""


def read_match(row: Mapping[str, Any]) -> Match:
    seconds = row["clock_seconds"]
    return Match(
        id=row["id"],
        revision=row["revision"],
        mode=row["mode"],
        level=row["level"],
        status=row["status"],
        position=read_position(row["variant"], row["moves"]),
        seats=tuple(
            _read_seat(kind, field, row)
            for kind, field in zip(row["kinds"], PLAYER_FIELDS, strict=False)
        ),
        host=row["host"],
        control=TimeControl(seconds, row["clock_increment"]) if seconds else None,
        clocks=_read_numbers(row["clocks"]),
        waiting_since=row["waiting_since"],
        loser=row["loser"],
        reason=row["reason"] or None,
        series=row["series"],
        round=row["round"],
        score=_read_numbers(row["score"]),
        offers=_read_numbers(row["offers"]),
        next_id=row["next_id"] or None,
    )


def _read_seat(kind: str, field: str, row: Mapping[str, Any]) -> Seat:
    if kind != "h":
        return AI_SEAT if kind == "a" else OPEN_SEAT
    has_account = row[f"{field}__account"] is not None
    return Seat("human", row[field], row[f"{field}__name"] or "", has_account)
