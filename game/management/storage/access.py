"""Reaching the site's database, and SQLite files beside it, for work that may take long."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock

from game.common.time_outs import keep_time_outs_in_a_pool, lift_time_outs, set_time_outs

FILE_ALIAS = "file"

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


@contextmanager
def migration_lock(database: BaseDatabaseWrapper) -> Iterator[None]:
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


def snapshot(source: Path, target: Path) -> None:
    """Copies one moment of a SQLite database into a single new file, holding no writer up."""
    with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as database:
        database.execute("VACUUM INTO ?", [str(target)])


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file, migrated to this version's tables."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    completed = connections.configure_settings({DEFAULT_DB_ALIAS: file})
    connections.settings[FILE_ALIAS] = completed[DEFAULT_DB_ALIAS]
    try:
        call_command("migrate", database=FILE_ALIAS, interactive=False, verbosity=0)
        yield connections[FILE_ALIAS]
    finally:
        connections[FILE_ALIAS].close()
        del connections[FILE_ALIAS], connections.settings[FILE_ALIAS]


@contextmanager
def opened_copy(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A backup or a live SQLite database, checked and brought up to date. The file is untouched."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder) / "copy.sqlite3"
        try:
            snapshot(path, copy)
            with closing(sqlite3.connect(copy)) as database:
                database.execute("SELECT 1 FROM game_game, django_migrations LIMIT 1")
        except sqlite3.Error as failure:
            raise CommandError(f"Cannot read {path} as Six Dots data: {failure}.") from None
        with opened(copy) as source:
            yield source
