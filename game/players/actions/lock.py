"""The two locks that keep changes to players apart. SQLite queues all writers, so needs neither.

Take them before any row. The writer thread may take them later, since it never waits.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

LOCK_NUMBER = 0x51_D075
_REMOVALS = LOCK_NUMBER + 1


def _take(function: str, number: int) -> bool:
    """Until the transaction ends. False if a `try` found it taken."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [number])
        return cursor.fetchone()[0] is not False


@contextmanager
def between_removals(*, savepoint: bool = True) -> Iterator[None]:
    """A transaction during which nobody is banned, merged or deleted. Many can run at once."""
    with transaction.atomic(savepoint=savepoint):
        _take("pg_advisory_xact_lock_shared", _REMOVALS)
        yield


@contextmanager
def removing_players() -> Iterator[None]:
    """A transaction for a ruling, a merge or a deletion. Only plain moves go on beside it.

    So it sees every game that the player is in, and may lock rows in any order.
    """
    with transaction.atomic():
        _take("pg_advisory_xact_lock", _REMOVALS)
        _take("pg_advisory_xact_lock", LOCK_NUMBER)
        yield


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A transaction for changing names, entries, accounts or ratings.

    Such changes are rare beside moves, and queueing them rules out every race between them.
    """
    with between_removals():
        _take("pg_advisory_xact_lock", LOCK_NUMBER)
        yield


def try_lock() -> bool:
    """Takes the lock of `one_at_a_time` for the rest of this transaction, if it is free.

    For a transaction that holds a game: whoever has the lock may be waiting for that game.
    """
    return _take("pg_try_advisory_xact_lock", LOCK_NUMBER)
