"""Backups and restores of files that are not as they should be."""

import gzip
import io
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection

from game.management.storage import files, replace
from game.models import Player
from tests.support.people import Person

only_sqlite = pytest.mark.not_repeated


def names():
    return list(Player.objects.values_list("name", flat=True))


@only_sqlite
def test_a_bad_file_is_named_for_what_it_is_and_changes_nothing(back_up, restore, run, tmp_path):
    Person().as_guest("Ada")
    backup = back_up()
    whole = backup.read_bytes()
    Person().as_guest("Bob")
    with pytest.raises(CommandError, match="already exists"):
        back_up()
    with pytest.raises(CommandError, match="--overwrite"):
        run("restore", backup)
    with pytest.raises(CommandError, match="no such file"):
        restore(tmp_path / "missing")
    with closing(sqlite3.connect(backup)) as file, file:
        file.execute("INSERT INTO django_migrations VALUES (9999, 'game', '9999_x', '2999-01-01')")
    with pytest.raises(CommandError, match="Upgrade"):
        restore(backup)
    for content, problem in [
        *((whole[:length], "cut short") for length in (50, 4096, 20_000, -4096, -1)),
        (whole[:-40960] + bytes(40960), "damaged"),
        (b"", "not a backup"),
        (gzip.compress(whole), "unpack it"),
    ]:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=problem):
            restore(backup)
    assert names() == ["Ada", "Bob"]


@only_sqlite
def test_a_backup_can_be_piped_in(back_up, restore, data_dir, monkeypatch):
    Person().as_guest("Ada")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(back_up().read_bytes())))
    Person().as_guest("Bob")
    restore("-")
    assert names() == ["Ada"]
    assert not list(data_dir.glob("**/*unfinished*"))


@only_sqlite
def test_a_restore_has_no_copy_that_a_kill_would_leave(back_up, run, data_dir, monkeypatch):
    seen = []

    def look_and_stop(*_):
        seen.extend(file.name for file in data_dir.rglob("*") if file.stat().st_size)
        raise KeyboardInterrupt

    for swap in ("swap_sqlite", "swap_postgres"):
        monkeypatch.setattr(replace, swap, look_and_stop)
    with pytest.raises(KeyboardInterrupt):
        run("restore", back_up())
    assert seen == []


def test_a_restore_that_fails_at_the_last_moment_changes_nothing(back_up, restore, monkeypatch):
    backup = back_up()
    Person().as_guest("Ada")
    monkeypatch.setattr(replace, "_renumber_games", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        restore(backup)
    assert names() == ["Ada"]


@only_sqlite
def test_a_restore_replaces_a_damaged_database(back_up, restore, run, data_dir):
    Person().as_guest("Ada")
    backup, live = back_up(), connection.settings_dict["NAME"]
    connection.close()
    with Path(live).open("r+b") as file:
        file.write(b"not a database" * 1000)
    with pytest.raises(CommandError, match="is damaged"):
        run("restore", backup)
    assert "was damaged" in restore(backup)
    assert names() == ["Ada"] and list(data_dir.glob("backups/*.damaged"))


@only_sqlite
def test_a_folder_that_cannot_be_written_is_read_without_a_trace(run, tmp_path, monkeypatch):
    """As a snapshot of a disk has it: the newest game is in the log, and there is no `-shm`."""
    Person().as_guest("Ada")
    folder, live = tmp_path / "snapshot", connection.settings_dict["NAME"]
    folder.mkdir()
    for end in ("", "-wal"):
        shutil.copy(f"{live}{end}", folder / f"site{end}")
    # Root may write anywhere.
    monkeypatch.setattr(files.os, "access", lambda path, mode: (path, mode) != (folder, os.W_OK))
    with files.reading(folder / "site", tmp_path) as database:
        assert database.execute("SELECT name FROM game_player").fetchall() == [("Ada",)]
    assert sorted(file.name for file in folder.iterdir()) == ["site", "site-wal"]
