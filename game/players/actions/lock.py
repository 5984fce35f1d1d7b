"""The lock under which players, their names and their sanctions change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_LOCK_NUMBER = 0x51_D075


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A transaction for changing names, entries, accounts or sanctions.

    Such changes are rare beside moves, and queueing them rules out every race between them.
    SQLite queues all writers anyway.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_NUMBER])
        yield
