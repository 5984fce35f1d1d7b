"""Drawing lines and taking them back. People and the AI both move through `draw`."""

from collections.abc import Collection
from random import Random

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.referee import clocks
from game.referee.endings import end, require_unfinished
from game.referee.match import Match
from game.sim.house_bots import HOUSE_BOTS
from game.sim.opponents import Level, exact_move, streak_move
from game.sim.position import IllegalMove, Position


def draw(match: Match, now: int, a: int, b: int, colour: int | None) -> Match:
    try:
        position = match.position.play(a, b, colour)
    except IllegalMove as illegal:
        raise refusal_for(illegal, match.position) from None
    if match.offers or match.unseen:
        # Drawing a line is a way to refuse a takeback, and whoever draws one has seen the board.
        told = match.with_news_for(match.offering("takeback")).unseen
        match = match._replace(unseen=tuple(seat for seat in told if seat != match.turn))
    match = match._replace(
        position=position,
        clocks=clocks.after_line(match, now, ends_turn=position.turn != match.position.turn),
        times=(*match.times, max(0, now - match.waiting_since)),
        waiting_since=now,
        offers=(),
    )
    return end(match, now, *ending) if (ending := position.ending) else match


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
    revision: int | None = None,
) -> Match:
    """A person's move. A repeat of their own stored move returns the same object.

    `revision` is the one that they saw: after a takeback, the same ply is another position.
    """
    seats = match.require_seats(player)
    if revision is not None and revision < match.rewound_at:
        raise Refusal("stale_ply")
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
    require_unpaused(match)
    if match.position.turn not in seats:
        raise Refusal("not_your_turn")
    return match.position.turn


def require_unpaused(match: Match) -> None:
    if match.stands_still:
        raise Refusal("paused")


def set_paused(match: Match, now: int, *, paused: bool) -> Match:
    if match.status != "playing" or match.is_paused == paused:
        return match
    return match._replace(
        is_paused=paused, clocks=clocks.clocks_at(match, now), waiting_since=now, resumed_at=now
    )


def ai_level(match: Match, rng: Random) -> Level:
    """The level at which the AI draws its next line."""
    bot = match.terms.house_bot
    return rng.choice(HOUSE_BOTS[bot].levels) if bot else match.level


def with_instant_replies(match: Match, now: int, rng: Random) -> Match:
    """Plays the AI's turn on six dots, where it is a look-up and is stored with the move."""
    while match.ai_to_move and match.variant.answers_at_once:
        if match.terms.streak:
            reply = streak_move(match.position, match.round, rng)
        else:
            reply = exact_move(match.position, ai_level(match, rng), rng)
        match = draw(match, now, *reply)
    return match


def undo(match: Match, now: int, *, player: int | None, ply: int) -> Match:
    """Takes back the player's last line and any reply. `ply` makes a repeat harmless."""
    seats = match.require_seats(player)
    if not match.terms.undo:
        raise Refusal("not_allowed", _("Undo is for practice and pass-and-play only."))
    if match.is_over and (not match.position.is_over or match.next_id):
        raise Refusal("game_over")
    if ply != match.position.ply:
        raise Refusal("stale_ply")
    own = own_plies(match, seats)
    if not own:
        raise Refusal("not_allowed", _("You have no line to take back."))
    reopened = match._replace(status="playing", loser=None, reason=None, is_assisted=True)
    return rewind(reopened, now, own[-1])


def note_hint(match: Match, now: int) -> Match:
    return match if match.is_assisted else match._replace(is_assisted=True)


def own_plies(match: Match, seats: Collection[int]) -> list[int]:
    return [ply for ply in range(match.position.ply) if match.variant.seat_at(ply) in seats]


def rewind(match: Match, now: int, ply: int) -> Match:
    """Goes back to when `ply` lines were drawn, clocks included."""
    return match._replace(
        position=Position.replay(match.variant, match.position.moves[:ply]),
        clocks=clocks.as_at_ply(match, ply),
        times=match.times[: ply - match.position.ply],
        start_ply=min(match.start_ply, ply),
        rewound_at=match.revision + 1,
        waiting_since=now,
    )
