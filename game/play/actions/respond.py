"""What a player's message does to a game, whether a socket or a request brought it."""

from contextlib import nullcontext
from functools import partial

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.live.news import Gesture
from game.live.presence import absences_from
from game.live.wire import encode
from game.play.actions.change import Transition, change_game
from game.play.messages import (
    Message,
    MoveMessage,
    PickMessage,
    SayMessage,
    SeatAiMessage,
    TakebackMessage,
    UndoMessage,
)
from game.play.queries.opponents import unable_to_play_again
from game.play.queries.reach import out_of_reach
from game.players.actions.guard import on_behalf_of
from game.players.actor import Actor
from game.referee import endings, offers, seating, turns
from game.referee.match import Match


def apply_message(known: Match, message: Message, actor: Actor, arrived_at: int) -> Match:
    transition = _transition_for(message, actor.id)
    # A move's own statement checks its player, and a move depends on no other row.
    with nullcontext() if message.type == "move" else on_behalf_of(actor.require_player()):
        return change_game(known.id, transition, by=actor, known=known, arrived_at=arrived_at)


def _claim(match: Match, now: int, *, player: int | None) -> Match:
    return endings.claim(match, now, player=player, absences=absences_from(match, now))


def _rematch(match: Match, now: int, *, player: int | None) -> Match:
    unable = unable_to_play_again(match, player) if player else []
    if any(match.seats[seat].player != player for seat in match.offering("rematch")):
        match = offers.lapse_rematch(match, now, absences=absences_from(match, now))
    return offers.offer_rematch(match, now, player=player, unable=unable)


def _takeback(match: Match, now: int, *, player: int | None, allow: bool | None) -> Match:
    may_ask = player is None or out_of_reach(player).isdisjoint(match.players)
    return offers.takeback(match, now, player=player, allow=allow, may_ask=may_ask)


_BARE_TRANSITIONS = {
    "resign": endings.resign,
    "abort": endings.abort,
    "claim": _claim,
    "rematch": _rematch,
    "decline": offers.decline,
    "seen": offers.mark_seen,
}


def _transition_for(message: Message, player: int | None) -> Transition:
    if isinstance(message, MoveMessage):
        return partial(
            turns.move,
            player=player,
            ply=message.ply,
            line=message.line,
            colour=message.colour,
            revision=message.revision,
        )
    if isinstance(message, TakebackMessage):
        return partial(_takeback, player=player, allow=message.allow)
    if isinstance(message, UndoMessage):
        return partial(turns.undo, player=player, ply=message.ply)
    if isinstance(message, SeatAiMessage):
        change = seating.seat_ai if message.type == "seat_ai" else seating.unseat_ai
        return partial(change, player=player, seat=message.seat)
    return partial(_BARE_TRANSITIONS[message.type], player=player)


def gesture_for(match: Match, message: PickMessage | SayMessage, actor: Actor) -> Gesture | None:
    """None if there is nothing to show."""
    actor.require_may_play()
    seats = match.require_seats(actor.id)
    if isinstance(message, SayMessage):
        if not match.terms.phrases:
            raise Refusal("not_allowed", _("Phrases are for friend games."))
        said = {"type": "say", "seat": seats[0], "phrase": message.phrase}
        return Gesture(match.id, encode(said), is_pick=False)
    if message.dot is None and not (match.is_running and match.turn in seats):
        # Letting go may cross with the move, or the ending, that made it needless.
        return None
    seat = turns.require_turn(match, seats)
    if message.dot is not None and message.dot >= match.variant.dots:
        raise Refusal("bad_message", _("This board has no such dot."))
    return pick(match, seat, message.dot)


def pick(match: Match, seat: int, dot: int | None) -> Gesture:
    return Gesture(match.id, encode({"type": "pick", "seat": seat, "dot": dot}), is_pick=True)
