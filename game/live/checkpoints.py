"""Moves SQLite's write-ahead log into its main file, in place of SQLite's automatic checkpoints.

Before 3.51.3, a checkpoint that starts just as another connection begins the log anew can lose
commits (sqlite.org/wal.html, "The WAL-reset bug"). Automatic checkpoints hold no write lock, and
several of our threads write. These hold it, so no write can come between.
"""

import time
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

_TRIES = 5


def is_log_long() -> bool:
    """The next write after a checkpoint cuts the file back to this size."""
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    is_there = connection.vendor == "sqlite" and log.exists()
    return is_there and log.stat().st_size > settings.SQLITE_LOG_BYTES


def checkpoint() -> None:
    """On a second connection, since the one that holds the lock may not make one."""
    with closing(connection.copy()) as second, second.cursor() as cursor, transaction.atomic():
        for _ in range(_TRIES):
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            _is_busy, logged, moved = cursor.fetchone()
            if moved == logged:
                return
            # A read that began before the last write is in the way.
            time.sleep(0.002)
