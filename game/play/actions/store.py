"""Writing a game's row, and telling of it once that is committed."""

import logging
import time
from collections import defaultdict
from functools import cache, partial
from itertools import compress
from random import SystemRandom
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from game.common import metrics
from game.live.news import GameStored, tell_after_commit
from game.live.wire import encode
from game.models import Game
from game.models.columns import changed_columns, fixed_columns
from game.players.actor import Actor, may_play_sql
from game.referee.endings import next_due
from game.referee.match import Match
from game.referee.turns import with_instant_replies

logger = logging.getLogger(__name__)

system_random = SystemRandom()


def with_replies(match: Match, now: int) -> Match:
    """On six dots the AI's reply is stored with the move, so no crash can come between them."""
    if not (match.ai_to_move and match.variant.is_solved):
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
        columns = fixed_columns(match) | changed_columns(None, match)
        columns["due_at"], columns["created_at"] = next_due(match, now), wall_time
        columns["finished_at"] = wall_time if match.is_over else None
        alike[tuple(columns)].append(list(columns.values()))
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        for names, rows in alike.items():
            cursor.executemany(_insert_sql(names), rows)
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

    def columns(self) -> dict[str, Any]:
        return changed_columns(self.before, self.after) | {"due_at": next_due(self.after, self.now)}


def update_game(update: Update) -> bool:
    """False if someone else changed the game first, or `update.by` may no longer play."""
    with connection.cursor() as cursor:
        is_stored = _update_one(cursor, _wall_time(), update)
    if is_stored:
        tell_after_commit(GameStored(update.after))
    return is_stored


def update_games(updates: list[Update]) -> list[bool]:
    """As `update_game`, for players' changes that end no game. It never waits for a row."""
    wall_time = _wall_time()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            are_stored = _update_all(cursor, wall_time, updates)
        else:
            are_stored = [_update_one(cursor, wall_time, update) for update in updates]
    tell_after_commit(*(GameStored(update.after) for update in compress(updates, are_stored)))
    return are_stored


def _wall_time() -> Any:
    return connection.ops.adapt_datetimefield_value(timezone.now())


def _update_one(cursor: CursorWrapper, wall_time: Any, update: Update) -> bool:
    """Raw SQL, because the ORM would cost more than all the rest of a move."""
    before, after, _, by = update
    columns = update.columns()
    if after.is_over != before.is_over:
        columns["finished_at"] = wall_time if after.is_over else None
    sql = _update_sql(tuple(columns))
    values: list[Any] = [*columns.values(), before.id, before.revision]
    if by is not None and by.credential is not None:
        sql += f" AND {may_play_sql(by.credential.holder_sql)}"
        values += [by.id, by.credential.key, wall_time]
    cursor.execute(sql, values)
    return bool(cursor.rowcount)


@cache
def _update_sql(columns: tuple[str, ...]) -> str:
    assignments = ", ".join(f"{column} = %s" for column in columns)
    return f"UPDATE game_game SET {assignments} WHERE id = %s AND revision = %s"


def _update_all(cursor: CursorWrapper, wall_time: Any, updates: list[Update]) -> list[bool]:
    """One statement for all that set the same columns, since PostgreSQL plans each anew."""
    alike: dict[tuple[tuple[str, ...], str], list[dict[str, Any]]] = defaultdict(list)
    for number, update in enumerate(updates):
        assert update.by and update.by.credential
        columns, credential = update.columns(), update.by.credential
        who = {"number": number, "game": update.before.id, "player": update.by.id}
        alike[tuple(columns), credential.holder_sql].append(columns | who | {"key": credential.key})
    stored: set[int] = set()
    for shape, rows in alike.items():
        cursor.execute(_update_all_sql(*shape), [encode(rows), wall_time])
        stored.update(number for (number,) in cursor.fetchall())
    return [number in stored for number in range(len(updates))]


@cache
def _update_all_sql(columns: tuple[str, ...], holder_sql: str) -> str:
    """It skips a row that is locked: taking them in no set order could deadlock."""
    types = (f"{name} {Game._meta.get_field(name).db_type(connection)}" for name in columns)
    may_play = may_play_sql(holder_sql) % ("new.player", "new.key", "%s")
    return f"""UPDATE game_game SET {", ".join(f"{name} = new.{name}" for name in columns)}
        FROM json_to_recordset(%s) AS new(number int, game text, player bigint, key text,
            {", ".join(types)}),
        LATERAL (SELECT id FROM game_game WHERE id = new.game AND revision = new.revision - 1
            AND {may_play} FOR NO KEY UPDATE SKIP LOCKED) AS free
        WHERE game_game.id = free.id AND game_game.revision = new.revision - 1
        RETURNING new.number"""
