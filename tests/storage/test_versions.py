"""Data that another version of Six Dots stored."""

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from game.models import Player, Token
from tests.released.stored import unpack_sqlite
from tests.support.people import Person


def upgrade_to_a_later_version():
    MigrationRecorder(connection).record_applied("game", "9999_later")
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE game_player RENAME COLUMN is_bot TO is_robot")
        cursor.execute("ALTER TABLE game_block RENAME COLUMN name TO shown_as")
        cursor.execute("CREATE TABLE game_later (id bigint REFERENCES game_player)")


def test_newer_data_is_refused_and_the_copy_that_is_named_restores(run, restore, data_dir):
    ada = Person().signed_up("Ada")
    token = ada.api("tokens", label="Laptop").json()
    (data_dir / "backups").mkdir()
    unpack_sqlite("72c7a26", "backup.sqlite3", data_dir / "backups/older.sqlite3")
    run("backup", usable := data_dir / "backups/usable.sqlite3")
    ada.delete(f"/api/tokens/{token['id']}")
    upgrade_to_a_later_version()
    try:
        if connection.vendor == "sqlite":
            run("daily_backup")
        (data_dir / "backups/notes.sqlite3").write_text("not a database" * 100)
        with pytest.raises(CommandError, match=f"sixdots restore {usable} --overwrite"):
            run("migrate")
    finally:
        restore(usable)
    assert "No migrations to apply" in run("migrate")
    assert "game_later" not in connection.introspection.table_names()
    assert Player.objects.get() == ada.player and not Token.objects.exists()


def test_no_upgrade_starts_without_its_copy(run, data_dir, monkeypatch):
    monkeypatch.setattr(
        "game.management.commands.migrate.known_migrations", lambda: {("game", "9999_later")}
    )
    (data_dir / "backups").write_text("in the way")
    with pytest.raises(CommandError, match="SIXDOTS_DATA_DIR"):
        run("migrate")
