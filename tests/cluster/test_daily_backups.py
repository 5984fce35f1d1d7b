"""The backups that SIXDOTS_DAILY_BACKUPS asks for."""

import sqlite3
import subprocess
from contextlib import closing

from filelock import FileLock

from tests.support.server import START_SECONDS, Server
from tests.support.services import wait_until

OLD = [f"sixdots-2020-01-0{day}.sqlite3" for day in (1, 2, 3)]
KEPT_BY_HAND = "before-the-upgrade.sqlite3"


def folder_with(data_dir, *names):
    folder = data_dir / "backups"
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("old")
    return folder


def names_in(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".lock")


def test_two_processes_make_one_backup_of_a_live_site_and_a_restart_makes_none(
    start_server, database_settings, visit
):
    live = start_server(**database_settings)
    game = visit(live).create("local")["id"]
    folder = folder_with(live.data_dir, *OLD, KEPT_BY_HAND, ".unfinished/left-by-a-crash")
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


def test_old_backups_go_only_once_a_new_one_is_whole(tmp_path):
    server = Server(tmp_path, SIXDOTS_DAILY_BACKUPS="1")
    folder = folder_with(tmp_path, OLD[0], "sixdots-2999-01-01.sqlite3")
    database = tmp_path / "sixdots.sqlite3"
    database.write_text("not a database" * 100)
    with FileLock(folder / ".lock"):
        assert server.manage("daily_backup") == ""
    command = [*server.command, "daily_backup"]
    failed = subprocess.run(command, env=server.environment, capture_output=True, text=True)
    assert failed.returncode == 1 and "SIXDOTS_DATA_DIR" in failed.stderr
    assert len(list(folder.glob("sixdots-*"))) == 2 and (folder / OLD[0]).exists()

    database.write_bytes(b"")
    printed = server.manage("daily_backup")
    [kept] = names_in(folder)
    assert printed.endswith(f"{kept}\n") and (folder / kept).read_bytes().startswith(b"SQLite")
