"""The lock under which players, their names, ratings and sanctions change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

LOCK_NUMBER = 0x51_D075


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A transaction for changing names, entries, accounts, ratings or sanctions.

    Such changes are rare beside moves, and queueing them rules out every race between them.
    SQLite queues all writers anyway. Take it before any game's row, or else use `try_lock`.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK_NUMBER])
        yield


def try_lock() -> bool:
    """Takes the lock of `one_at_a_time` for the rest of this transaction, if it is free.

    For a transaction that holds a game: whoever has the lock may be waiting for that game.
    """
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [LOCK_NUMBER])
        return bool(cursor.fetchone()[0])
