import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection
from django.db.backends.signals import connection_created

from game.live.checkpoints import checkpoint, is_log_long
from game.models import Player


@pytest.mark.django_db
def test_the_database_is_asked_to_flush_the_drive_at_each_commit():
    wanted = {
        "sqlite": {"PRAGMA synchronous": 2, "PRAGMA fullfsync": 1},
        "postgresql": {"SHOW synchronous_commit": "on"},
    }[connection.vendor]
    with connection.cursor() as cursor:
        for question, answer in wanted.items():
            cursor.execute(question)
            assert cursor.fetchone() == (answer,)


@pytest.mark.not_repeated
def test_sqlite_checkpoints_only_while_no_other_connection_can_write(transactional_db, settings):
    """That rules out SQLite's WAL-reset bug."""
    settings.SQLITE_LOG_BYTES = 0
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    locked_out = []

    def try_to_write(sql):
        if "wal_checkpoint" in sql:
            with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:
                    locked_out.append(sql)

    def watch(connection, **_):
        connection.connection.set_trace_callback(try_to_write)

    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        cursor.execute("PRAGMA journal_size_limit=0")
    Player.objects.bulk_create(Player(name="x" * 40) for _ in range(2000))
    long = log.stat().st_size
    assert is_log_long()
    connection_created.connect(watch)
    try:
        checkpoint()
    finally:
        connection_created.disconnect(watch)
    Player.objects.create(name="Ada")
    assert locked_out and log.stat().st_size < long / 4
    connection.close()
