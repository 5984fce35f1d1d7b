"""Setting a match up, filling its seats, and the game that follows it."""

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.referee.endings import require_unfinished
from game.referee.match import (
    AI_SEAT,
    OPEN_SEAT,
    Match,
    Mode,
    Seat,
    TimeControl,
    new_game_id,
)
from game.sim.opponents import Level
from game.sim.position import Position


def set_up(
    now: int,
    *,
    mode: Mode,
    position: Position,
    host: Seat,
    seat: int,
    level: Level = "medium",
    control: TimeControl | None = None,
    ai_seats: frozenset[int] = frozenset(),
) -> Match:
    other = {"friend": OPEN_SEAT, "local": host}.get(mode, AI_SEAT)
    seats = tuple(
        host if number == seat else AI_SEAT if number in ai_seats else other
        for number in range(position.variant.seats)
    )
    game_id = new_game_id()
    return Match(
        id=game_id,
        mode=mode,
        level=level,
        seats=seats,
        position=position,
        status="waiting" if OPEN_SEAT in seats else "playing",
        host=seat,
        series=game_id,
        round=0,
        score=(0,) * len(seats),
        control=control,
        clocks=(control.seconds * 1000,) * len(seats) if control else (),
        waiting_since=now,
    )


def join(match: Match, now: int, *, guest: Seat) -> Match:
    if match.seats_of(guest.player):
        return match
    if OPEN_SEAT not in match.seats:
        raise Refusal("full")
    require_unfinished(match)
    return _fill(match, now, match.seats.index(OPEN_SEAT), guest)


def seat_ai(match: Match, now: int, *, player: int | None, seat: int) -> Match:
    if match.host not in match.require_seats(player) or len(match.seats) < 3:
        raise Refusal("not_allowed", _("Only the host of a three-player game can seat the AI."))
    require_unfinished(match)
    if seat >= len(match.seats) or match.seats[seat] != OPEN_SEAT:
        raise Refusal("full", _("That seat is not open."))
    return _fill(match, now, seat, AI_SEAT)


def _fill(match: Match, now: int, number: int, seat: Seat) -> Match:
    seats = (*match.seats[:number], seat, *match.seats[number + 1 :])
    if OPEN_SEAT in seats:
        return match._replace(seats=seats)
    return match._replace(seats=seats, status="playing", waiting_since=now)


def offer_rematch(match: Match, now: int, *, player: int | None) -> Match:
    """Names the next game once every person has asked for it."""
    seats = match.require_seats(player)
    if match.mode == "streak":
        raise Refusal("not_allowed", _("A streak has no rematches. Play its next game instead."))
    if not match.is_over or OPEN_SEAT in match.seats:
        raise Refusal("not_allowed", _("A rematch comes after a game has been played."))
    offers = tuple(sorted({*match.offers, *seats}))
    if offers == match.offers:
        return match
    agreed = set(offers) >= set(match.people)
    return match._replace(offers=offers, next_id=new_game_id() if agreed else None)


def successor(match: Match, now: int, game_id: str) -> Match:
    """The streak's next game, or the rematch, in which the next seat starts."""
    shift = 0 if match.mode == "streak" else 1
    count, wins = len(match.seats), match.wins
    return Match(
        id=game_id,
        mode=match.mode,
        level=match.level,
        seats=match.seats[shift:] + match.seats[:shift],
        position=Position.start(match.variant),
        status="playing",
        host=(match.host - shift) % count,
        series=match.series,
        round=match.round + 1,
        score=wins[shift:] + wins[:shift],
        control=match.control,
        clocks=(match.control.seconds * 1000,) * count if match.control else (),
        waiting_since=now,
    )
