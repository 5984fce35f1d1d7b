"""How a game is played on: check against the rules, store on the revision, broadcast."""

import logging
import time
from collections.abc import Callable
from functools import cache, partial
from random import SystemRandom
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from game.common import metrics
from game.common.refusal import Refusal
from game.live import news
from game.live.clock import service_clock
from game.models import Game
from game.models.columns import changed_columns, fixed_columns
from game.play.queries.games import load_match
from game.players.queries.logins import Visitor, require_may_play
from game.referee.endings import next_due, settle
from game.referee.match import Match
from game.referee.seating import successor
from game.referee.turns import with_instant_replies

logger = logging.getLogger(__name__)

Transition = Callable[[Match, int], Match]
"""From a match and the time to the next match, or to the same object if nothing changes."""

system_random = SystemRandom()

_ATTEMPTS = 8


def change_game(
    game_id: str, transition: Transition, *, by: Visitor | None = None, known: Match | None = None
) -> Match:
    """Settles what is owed, applies `transition`, and returns the match as stored.

    `known` saves the read when it is current. It is only trusted for a write, which the
    revision guards: a refusal, or a finding that nothing changes, rests on a fresh read.
    """
    for _ in range(_ATTEMPTS):
        before, is_fresh = known or load_match(game_id), known is None
        known = None
        now = service_clock.now()
        settled = settle(before, now)
        if settled is not before:
            _store(before, settled, now, None)
            continue
        try:
            after = transition(before, now)
        except Refusal:
            if is_fresh:
                raise
            continue
        if after is before:
            if is_fresh:
                return before
        elif stored := _store(before, _with_replies(after, now), now, by):
            return stored
        elif by is not None:
            require_may_play(by)
    raise Refusal("unavailable")


def current_match(game_id: str) -> Match:
    """The match, with any fallen flag or lapsed invitation settled."""
    match = load_match(game_id)
    if settle(match, service_clock.at_most()) is match:
        # With nothing to settle, a database that cannot be written can still show the game.
        return match
    return change_game(game_id, lambda match, now: match)


def insert_game(match: Match, now: int) -> Match:
    match = _with_replies(match, now)
    Game.objects.create(
        **fixed_columns(match),
        **changed_columns(None, match),
        due_at=next_due(match, now),
        finished_at=timezone.now() if match.is_over else None,
    )
    _log_after_commit("game=%s created: %s %s", match.id, match.mode, match.variant.id)
    news.publish_after_commit(match)
    return match


def _with_replies(match: Match, now: int) -> Match:
    if not (match.ai_to_move and match.variant.is_solved):
        return match
    started = time.perf_counter()
    match = with_instant_replies(match, now, system_random)
    metrics.AI_LOOKUP_SECONDS.observe(time.perf_counter() - started)
    return match


def _log_after_commit(message: str, *values: object) -> None:
    transaction.on_commit(partial(logger.info, message, *values))


def _store(before: Match, after: Match, now: int, by: Visitor | None) -> Match | None:
    """None if someone else changed the game first, or `by` may no longer play."""
    after = after._replace(revision=before.revision + 1)
    if after.next_id and not before.next_id:
        with transaction.atomic():
            if not _update(before, after, now, by):
                return None
            insert_game(successor(after, now, after.next_id), now)
    elif not _update(before, after, now, by):
        return None
    if after.is_over and not before.is_over:
        _log_after_commit("game=%s ended: %s, loser %s", after.id, after.reason, after.loser)
    news.publish_after_commit(after)
    return after


def _update(before: Match, after: Match, now: int, by: Visitor | None) -> bool:
    """Raw SQL, because the ORM would cost more than all the rest of a move."""
    wall_time = connection.ops.adapt_datetimefield_value(timezone.now())
    columns = changed_columns(before, after)
    columns["due_at"] = next_due(after, now)
    if after.is_over != before.is_over:
        columns["finished_at"] = wall_time if after.is_over else None
    values: list[Any] = [*columns.values(), before.id, before.revision]
    if by is not None:
        values += [by.login, by.player, wall_time]
    with connection.cursor() as cursor:
        cursor.execute(_update_sql(tuple(columns), by is not None), values)
        return bool(cursor.rowcount)


@cache
def _update_sql(columns: tuple[str, ...], checks_visitor: bool) -> str:
    assignments = ", ".join(f"{column} = %s" for column in columns)
    sql = f"UPDATE game_game SET {assignments} WHERE id = %s AND revision = %s"
    if checks_visitor:
        # In the same statement, so a logout or a ban holds on every process without any news.
        sql += """ AND EXISTS (
            SELECT 1 FROM game_login AS login
            JOIN game_player AS player ON player.id = login.player_id
            WHERE login.session_key = %s AND player.id = %s
            AND (player.banned_until IS NULL OR player.banned_until <= %s))"""
    return sql
