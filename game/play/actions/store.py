"""Writing a game's row, and telling of it once that is committed."""

import logging
import time
from collections import defaultdict
from functools import cache, partial
from random import SystemRandom
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from game.common import metrics
from game.live.news import GameStored, tell_after_commit
from game.live.wire import encode
from game.models import Game
from game.models.columns import columns_of
from game.play.actions.call_back import may_call_back, owe_notices
from game.players.actor import Actor, may_play_sql
from game.referee.endings import next_due
from game.referee.match import Match
from game.referee.turns import with_instant_replies

logger = logging.getLogger(__name__)

system_random = SystemRandom()


def with_replies(match: Match, now: int) -> Match:
    """On six dots the AI's reply is stored with the move, so no crash can come between them."""
    if not (match.ai_to_move and match.variant.answers_at_once):
        return match
    started = time.perf_counter()
    match = with_instant_replies(match, now, system_random)
    metrics.AI_LOOKUP_SECONDS.observe(time.perf_counter() - started)
    return match


def log_after_commit(message: str, *values: object) -> None:
    transaction.on_commit(partial(logger.info, message, *values))


def insert_games(matches: list[Match], now: int) -> list[Match]:
    """Returns them as stored, with any opening move of the AI."""
    matches = [with_replies(match, now) for match in matches]
    wall_time = _wall_time()
    alike: dict[tuple[str, ...], list[list[Any]]] = defaultdict(list)
    for match in matches:
        columns = columns_of(match)
        columns["due_at"], columns["created_at"] = next_due(match, now), wall_time
        columns["finished_at"] = wall_time if match.is_over else None
        alike[tuple(columns)].append(list(columns.values()))
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        for names, rows in alike.items():
            cursor.executemany(_insert_sql(names), rows)
        owe_notices([match for match in matches if may_call_back(match)], now)
    for match in matches:
        log_after_commit("game=%s created: %s %s", match.id, match.mode, match.variant.id)
        tell_after_commit(GameStored(match))
    return matches


@cache
def _insert_sql(columns: tuple[str, ...]) -> str:
    """The ORM takes five times as long to word this as the database takes to run it."""
    marks = ", ".join(["%s"] * len(columns))
    return f"INSERT INTO game_game ({', '.join(columns)}) VALUES ({marks})"


class Update(NamedTuple):
    before: Match
    after: Match
    now: int
    by: Actor | None


def update_games(updates: list[Update]) -> bool:
    """False if someone else changed one of the games first, or its player may no longer play.

    Then some of the others may be written, so a caller with several must roll back.
    """
    calling = [update.after for update in updates if may_call_back(update.after)]
    if not calling:
        return _update_rows(updates)
    with transaction.atomic(savepoint=False):
        if is_stored := _update_rows(updates):
            owe_notices(calling, updates[-1].now)
    return is_stored


def _update_rows(updates: list[Update]) -> bool:
    """Raw SQL, because the ORM would cost more than all the rest of a move."""
    wall_time = _wall_time()
    alike: dict[tuple[tuple[str, ...], str], list[list[Any]]] = defaultdict(list)
    for before, after, now, by in updates:
        columns = columns_of(after, before)
        columns["due_at"] = next_due(after, now)
        if after.is_over != before.is_over:
            columns["finished_at"] = wall_time if after.is_over else None
        row, condition = [*columns.values(), before.id, before.revision], "TRUE"
        if by is not None and by.credential is not None:
            row += [by.id, by.credential.key, wall_time]
            condition = may_play_sql(by.credential.holder_sql)
        alike[tuple(columns), condition].append(row)
    with connection.cursor() as cursor:
        for shape, rows in alike.items():
            if len(rows) == 1:
                cursor.execute(_update_sql(*shape), rows[0])
            elif connection.vendor == "postgresql":
                cursor.execute(_update_many_sql(*shape), [encode(rows)])
            else:
                cursor.executemany(_update_sql(*shape), rows)
            if cursor.rowcount != len(rows):
                return False
    tell_after_commit(*(GameStored(update.after) for update in updates))
    return True


@cache
def _update_sql(columns: tuple[str, ...], condition: str) -> str:
    assignments = ", ".join(f"{column} = %s" for column in columns)
    return f"UPDATE game_game SET {assignments} WHERE id = %s AND revision = %s AND {condition}"


@cache
def _update_many_sql(columns: tuple[str, ...], condition: str) -> str:
    """`_update_sql` for each row of a JSON list, since PostgreSQL plans every statement anew."""
    fields: Any = Game._meta
    kinds = [fields.get_field(name).db_type(connection) for name in (*columns, "id", "revision")]
    kinds += ["bigint", "text", "timestamptz"]
    values = [f"(new.value ->> {number})::{kind}" for number, kind in enumerate(kinds)]
    update = _update_sql(columns, condition)
    update = update % tuple(values[: update.count("%s")])
    return update.replace(" WHERE ", " FROM jsonb_array_elements(%s) AS new WHERE ", 1)


def _wall_time() -> Any:
    return connection.ops.adapt_datetimefield_value(timezone.now())
