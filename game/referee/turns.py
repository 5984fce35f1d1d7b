"""Drawing lines and taking them back. People and the AI both move through `draw`."""

from random import Random

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.referee import clocks
from game.referee.endings import end, require_unfinished
from game.referee.match import Match
from game.sim.opponents import six_dot_move, streak_move
from game.sim.position import IllegalMove, Position


def draw(match: Match, now: int, a: int, b: int, colour: int | None) -> Match:
    try:
        position = match.position.play(a, b, colour)
    except IllegalMove as illegal:
        raise refusal_for(illegal, match.position) from None
    turn_ends = position.turn != match.position.turn
    bonus_ms = match.control.increment * 1000 if match.control and turn_ends else 0
    match = match._replace(
        position=position,
        clocks=clocks.clocks_at(match, now, bonus_ms=bonus_ms),
        waiting_since=now,
    )
    return end(match, now, "closed", position.loser) if position.closed else match


def refusal_for(illegal: IllegalMove, position: Position) -> Refusal:
    if illegal.fault == "bad_line":
        message = _("A line joins two different dots, numbered from 0 to %(last)d.")
        return Refusal("bad_message", message % {"last": position.variant.dots - 1})
    if illegal.fault == "bad_colour":
        choices = ", ".join(map(str, position.colours_to_play))
        message = _("This move needs one of these colours: %(choices)s.")
        return Refusal("bad_message", message % {"choices": choices})
    return Refusal(illegal.fault)


def move(
    match: Match,
    now: int,
    *,
    player: int | None,
    ply: int,
    line: tuple[int, int],
    colour: int | None,
) -> Match:
    """A person's move. A repeat of their own stored move returns the same object."""
    seats = match.require_seats(player)
    position = match.position
    if ply < position.ply and match.variant.seat_at(ply) in seats:
        a, b, stored_colour = position.moves[ply]
        if line in ((a, b), (b, a)) and colour in (None, stored_colour):
            return match
    require_unfinished(match)
    if ply != position.ply:
        raise Refusal("stale_ply")
    require_turn(match, seats)
    return draw(match, now, *line, colour)


def require_turn(match: Match, seats: tuple[int, ...]) -> int:
    """The seat to move, if it is one of `seats`."""
    require_unfinished(match)
    if match.status == "waiting":
        raise Refusal("not_your_turn", _("The game starts once every seat is taken."))
    if match.position.turn not in seats:
        raise Refusal("not_your_turn")
    return match.position.turn


def with_instant_replies(match: Match, now: int, rng: Random) -> Match:
    """Plays the AI's turn on six dots, where it is a look-up and is stored with the move."""
    while match.ai_to_move and match.variant.is_solved:
        if match.mode == "streak":
            reply = streak_move(match.position, match.round, rng)
        else:
            reply = six_dot_move(match.position, match.level, rng)
        match = draw(match, now, *reply)
    return match


def undo(match: Match, now: int, *, player: int | None, ply: int) -> Match:
    """Takes back the player's last line and any reply. `ply` makes a repeat harmless."""
    seats = match.require_seats(player)
    if match.mode not in ("practice", "local"):
        raise Refusal("not_allowed", _("Undo is for practice and pass-and-play only."))
    if match.is_over and (match.reason != "closed" or match.next_id):
        raise Refusal("game_over")
    if ply != match.position.ply:
        raise Refusal("stale_ply")
    own = [earlier for earlier in range(ply) if match.variant.seat_at(earlier) in seats]
    if not own:
        raise Refusal("not_allowed", _("You have no line to take back."))
    return match._replace(
        position=Position.replay(match.variant, match.position.moves[: own[-1]]),
        status="playing",
        loser=None,
        reason=None,
        waiting_since=now,
    )
