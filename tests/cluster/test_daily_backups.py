"""The backups that SIXDOTS_DAILY_BACKUPS asks for."""

import sqlite3
from contextlib import closing

from tests.support.server import START_SECONDS, Server
from tests.support.services import wait_until

OLD = [f"sixdots-2020-01-0{day}.sqlite3" for day in (1, 2, 3)]
KEPT_BY_HAND = "before-the-upgrade.sqlite3"


def folder_with(data_dir, *names):
    folder = data_dir / "backups"
    folder.mkdir()
    for name in names:
        (folder / name).write_text("old")
    return folder


def names_in(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".lock")


def test_two_processes_make_one_backup_of_a_live_site_and_a_restart_makes_none(
    start_server, database_settings, visit
):
    live = start_server(**database_settings)
    game = visit(live).create("local")["id"]
    folder = folder_with(live.data_dir, *OLD, KEPT_BY_HAND, f"{OLD[0]}.unfinished")
    both = [Server(live.data_dir, SIXDOTS_DAILY_BACKUPS="3", **database_settings) for _ in range(2)]
    try:
        for server in both:
            server.launch()
        wait_until(lambda: "Backed up to" in both[0].log + both[1].log, START_SECONDS)
    finally:
        for server in both:
            server.stop()
    *old, new = names_in(folder)
    assert old == [KEPT_BY_HAND, *OLD[1:]]
    assert (both[0].log + both[1].log).count("Backed up to") == 1
    assert "ERROR" not in both[0].log + both[1].log
    assert (folder / new).stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(folder / new)) as backup:
        assert backup.execute("SELECT id FROM game_game").fetchall() == [(game,)]
    made = (folder / new).stat().st_mtime_ns
    both[0].manage("daily_backup")
    assert (folder / new).stat().st_mtime_ns == made
