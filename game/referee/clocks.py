"""Game clocks, worked out from what is stored rather than kept by timers."""

from game.referee.match import Match, TimeControl
from game.sim.variants import Variant

LAG_ALLOWANCE_MS = 250
"""The start of each wait is free, since the state and the move both spend it travelling."""


def pool_control(variant: Variant) -> TimeControl:
    """The lobby's clock. There is one for each variant, so that a small pool is not split."""
    return TimeControl(300, 3) if variant.is_large else TimeControl(120, 2)


def with_clock_if_rated(new: Match) -> Match:
    """Without one, whoever is losing rating points could keep the other waiting for ever."""
    if new.control or not new.terms.rated or new.terms.house_bot:
        return new
    control = pool_control(new.variant)
    return new._replace(control=control, clocks=full_clocks(control, len(new.seats)))


def running_seat(match: Match) -> int | None:
    """Whose clock runs. The AI has none, and only a slow game's runs before everyone's turn."""
    if match.control is None or not match.is_running or match.ai_to_move:
        return None
    return None if match.is_opening and not match.terms.days else match.turn


def first_move_due_at(match: Match) -> int | None:
    allowed = match.terms.first_move_ms
    if allowed is None or not (match.is_running and match.is_opening) or match.ai_to_move:
        return None
    return match.waiting_since + allowed


def deadline(match: Match) -> int | None:
    """When the seat to move runs out of time, of either kind."""
    flag = flag_falls_at(match)
    return first_move_due_at(match) if flag is None else flag


def flag_falls_at(match: Match) -> int | None:
    seat = running_seat(match)
    return None if seat is None else match.waiting_since + LAG_ALLOWANCE_MS + match.clocks[seat]


def clocks_at(match: Match, now: int) -> tuple[int, ...]:
    """Each seat's time left."""
    seat = running_seat(match)
    if seat is None:
        return match.clocks
    clocks = list(match.clocks)
    clocks[seat] = max(0, clocks[seat] - _charged(now - match.waiting_since))
    return tuple(clocks)


def full_clocks(control: TimeControl | None, seats: int) -> tuple[int, ...]:
    return (control.seconds * 1000,) * seats if control else ()


def after_line(match: Match, now: int, *, ends_turn: bool) -> tuple[int, ...]:
    seat = running_seat(match)
    if seat is None or match.control is None or not ends_turn:
        return clocks_at(match, now)
    if match.terms.days:
        return full_clocks(match.control, len(match.seats))
    clocks = list(clocks_at(match, now))
    clocks[seat] += match.control.increment * 1000
    return tuple(clocks)


def as_at_ply(match: Match, ply: int) -> tuple[int, ...]:
    """The clocks as they stood when `ply` lines were drawn."""
    if match.control is None or match.terms.days:
        return full_clocks(match.control, len(match.seats))
    clocks, variant = list(match.clocks), match.variant
    first_timed = max(ply, variant.seats * variant.lines_per_turn)
    latest_first = range(match.position.ply - 1, first_timed - 1, -1)
    for line, took in zip(latest_first, reversed(match.times), strict=False):
        seat = variant.seat_at(line)
        earned = match.control.increment * 1000 if variant.seat_at(line + 1) != seat else 0
        clocks[seat] += _charged(took) - earned
    return tuple(clocks)


def _charged(waited: int) -> int:
    return max(0, waited - LAG_ALLOWANCE_MS)
