"""Reaching a database for work that may take long."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock

from game.common.time_outs import keep_time_outs_in_a_pool, lift_time_outs, set_time_outs

_MIGRATION_LOCK = int.from_bytes(b"sixdots")


@contextmanager
def failures_explained() -> Iterator[None]:
    """Turns a failure of the database or the disk into a message that names the fix."""
    try:
        yield
    except (DatabaseError, sqlite3.Error, OSError) as failure:
        if connection.vendor == "postgresql" and not isinstance(failure, sqlite3.Error | OSError):
            advice = (
                "Check that PostgreSQL is running, and that DATABASE_URL names a database "
                "that its user owns."
            )
        else:
            advice = (
                f"Check that the disk has room, and that the files in {settings.DATA_DIR} "
                "(SIXDOTS_DATA_DIR) are whole and writable."
            )
        raise CommandError(f"{str(failure).strip()}\n{advice}") from None


def require_writable_folder() -> None:
    """Not checked with the settings, because `backup` can do without."""
    if not os.access(settings.DATA_DIR, os.W_OK):
        raise CommandError(
            f"Six Dots may not write in {settings.DATA_DIR}. "
            "Set SIXDOTS_DATA_DIR to a writable folder with room."
        )


@contextmanager
def as_default(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Lets the site's own models and actions work on another database."""
    before, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = before


@contextmanager
def migration_lock(database: BaseDatabaseWrapper) -> Iterator[None]:
    require_writable_folder()
    if database.vendor != "postgresql":
        # Taken before connecting, since two processes cannot both switch a new file to WAL.
        with FileLock(settings.DATA_DIR / "start.lock"):
            yield
        return
    # Held by a transaction on a second connection: a pooler would mislay a session's lock.
    with closing(database.copy()) as holder:
        holder.set_autocommit(False)
        # A pool may have opened this session before they became its defaults.
        set_time_outs(holder)
        lift_time_outs(holder)
        with holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        keep_time_outs_in_a_pool(database)
        with database.execute_wrapper(_lifting_time_outs):
            yield
        holder.commit()


def _lifting_time_outs(
    execute: Callable[..., Any], sql: str, values: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Each migration has a transaction of its own, which begins with its first statement."""
    database = context["connection"]
    if database.in_atomic_block and database.connection.info.transaction_status.name == "IDLE":
        lift_time_outs(database)
    return execute(sql, values, many, context)
