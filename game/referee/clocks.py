"""Game clocks, worked out from what is stored rather than kept by timers."""

from game.referee.match import Match

LAG_ALLOWANCE_MS = 250
"""The start of each wait is free, since the state and the move both spend it travelling."""


def running_seat(match: Match) -> int | None:
    """Whose clock runs. None does until everyone has had a turn, and the AI has no clock."""
    if match.control is None or match.ai_to_move:
        return None
    variant = match.variant
    return match.turn if match.position.ply >= variant.seats * variant.lines_per_turn else None


def flag_falls_at(match: Match) -> int | None:
    seat = running_seat(match)
    return None if seat is None else match.waiting_since + LAG_ALLOWANCE_MS + match.clocks[seat]


def clocks_at(match: Match, now: int, *, bonus_ms: int = 0) -> tuple[int, ...]:
    """Each seat's time left, with `bonus_ms` added to the clock that runs."""
    seat = running_seat(match)
    if seat is None:
        return match.clocks
    spent = max(0, now - match.waiting_since - LAG_ALLOWANCE_MS)
    clocks = list(match.clocks)
    clocks[seat] = max(0, clocks[seat] - spent) + bonus_ms
    return tuple(clocks)
