"""How a game is played on: ask the referee, and store the answer if nobody came first."""

from collections.abc import Callable

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.database import store_with_batch
from game.play.actions.finish import finish, start_next_game
from game.play.actions.store import Update, update_games, with_replies
from game.play.queries.games import load_match
from game.players.actions.lock import between_removals
from game.players.actor import Actor
from game.referee.endings import settle
from game.referee.match import Match

Transition = Callable[[Match, int], Match]
"""From a game and the time to the next one, or to the same object if nothing changes."""

_ATTEMPTS = 8


def change_game(
    game_id: str,
    transition: Transition,
    *,
    by: Actor | None = None,
    known: Match | None = None,
    arrived_at: int | None = None,
) -> Match:
    """Settles what is owed, applies `transition`, and returns the match as stored.

    `known` saves the read when it is current. It is only trusted for a write, which the
    revision guards: a refusal, or a finding that nothing changes, rests on a fresh read.
    The time since `arrived_at` was spent waiting for the database, and is on nobody's clock.
    """
    for _ in range(_ATTEMPTS):
        before, is_fresh = known or load_match(game_id), known is None
        known = None
        now = service_clock.now()
        judged_at = min(now, max(arrived_at, before.waiting_since)) if arrived_at else now
        settled = settle(before, judged_at)
        if settled is not before:
            _store(before, settled, now, None)
            continue
        try:
            after = transition(before, judged_at)
        except Refusal:
            if is_fresh:
                raise
            continue
        if after is before:
            if is_fresh:
                return before
            continue
        if judged_at < now and after.position is not before.position:
            after = after._replace(waiting_since=now)
        if stored := _store(before, with_replies(after, now), now, by):
            return stored
        if by is not None:
            by.as_of_now().require_may_play()
    raise Refusal("unavailable")


def is_settled(match: Match) -> bool:
    """False if a flag has fallen or an invitation has lapsed. It needs no database."""
    return settle(match, service_clock.at_most()) is match


def settle_game(game_id: str) -> Match:
    return change_game(game_id, lambda match, now: match)


def current_match(game_id: str) -> Match:
    """It writes only what time has decided, so a full disk still lets a game be shown."""
    match = load_match(game_id)
    return match if is_settled(match) else settle_game(game_id)


def _store(before: Match, after: Match, now: int, by: Actor | None) -> Match | None:
    """None if someone else changed the game first, or `by` may no longer play."""
    after = after._replace(revision=before.revision + 1)
    update = Update(before, after, now, by)
    has_ended = after.is_over and not before.is_over
    if not has_ended and after.next_id == before.next_id:
        # Nothing follows a player's own change, so it can wait for the end of the writer's batch.
        is_stored = store_with_batch(update_games, update) if by else update_games([update])
        return after if is_stored else None
    with between_removals(savepoint=False):
        if not update_games([update]):
            return None
        (finish if has_ended else start_next_game)(after, now)
    return after
