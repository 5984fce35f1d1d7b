"""The short way for a socket's move: judged on the event loop, and stored with other moves.

It only ever stores a move that the room's copy of the game allows. For anything else it answers
None, and `respond.apply_message` decides from a fresh read.
"""

from functools import partial

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.database import Database
from game.play.actions.change import store_change
from game.play.actions.respond import transition_for
from game.play.actions.store import Update, update_games, with_replies
from game.play.messages import MoveMessage
from game.players.actor import Actor
from game.referee.endings import settle
from game.referee.match import Match


async def try_quick_move(
    database: Database, known: Match, move: MoveMessage, actor: Actor
) -> Match | None:
    now = service_clock.now_if_sure()
    if now is None or settle(known, now) is not known:
        return None
    try:
        after = transition_for(move, actor.id)(known, now)
    except Refusal:
        return None
    if after is known:
        return None
    after = with_replies(after, now)
    if after.is_over:
        return await database.write(known.id, partial(store_change, known, after, now, actor))
    update = Update(known, after._replace(revision=known.revision + 1), now, actor)
    return await database.write_together(known.id, _store_moves, update)


def _store_moves(moves: list[Update]) -> list[Match | None]:
    now = service_clock.now()
    moves = [_with_turn_from(now, move) for move in moves]
    outcomes = zip(moves, update_games(moves), strict=True)
    return [move.after if is_stored else None for move, is_stored in outcomes]


def _with_turn_from(now: int, move: Update) -> Update:
    """A wait for the writer is on neither player's clock."""
    if now <= move.now:
        return move
    return move._replace(after=move.after._replace(waiting_since=now), now=now)
