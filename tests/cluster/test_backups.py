"""Backing up, restoring and moving, checked by comparing every row of every table."""

import json
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import friend_game, sign_up, worst_move
from tests.support.server import Server
from tests.support.services import wait_until

TABLES = {
    False: "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'",
    True: "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
}
FILLED_TABLES = (
    "game entry ruling account_groups event host member fixture rating ratingchange seek"
)
CLASS = {"kind": "class", "name": "7Б", "ai": False}
MORE_ROWS = """
from django.contrib.auth.models import Group, Permission
from game.models import Account, Ruling
group = Group.objects.create(name="Zoë's “class” 🎲")
group.permissions.set(Permission.objects.all()[:3])
Account.objects.create_user("teacher", password="x").groups.add(group)
Ruling.objects.create(moderator_number=1, kind="ban", details={"z": [1, None], "a": "é"})
"""
HOSTS_OWN = """CREATE VIEW names AS SELECT ''::varchar(40) AS name;
    CREATE VIEW everyone WITH (security_barrier) AS
        SELECT name::varchar(40) FROM game_player WHERE name LIKE '%%a';
    CREATE OR REPLACE VIEW names AS SELECT name FROM everyone;
    CREATE MATERIALIZED VIEW stored AS SELECT name FROM names;
    CREATE TABLE notes (player bigint REFERENCES game_player);
    GRANT SELECT ON names, game_game TO pg_monitor;
    GRANT SELECT (name) ON game_player TO pg_monitor;
    CREATE INDEX by_length ON game_player (length(name));
    CREATE TRIGGER quiet BEFORE UPDATE ON game_game
        FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
    CREATE POLICY shut ON game_token USING (false);
    ALTER TABLE game_player ADD COLUMN extra int;
    CREATE VIEW lost AS SELECT extra FROM game_player"""
WHAT_IS_LEFT = """SELECT count(*), has_table_privilege('pg_monitor', 'names', 'SELECT'),
    has_table_privilege('pg_monitor', 'game_game', 'SELECT'),
    has_column_privilege('pg_monitor', 'game_player', 'name', 'SELECT'),
    has_table_privilege('pg_monitor', 'game_player', 'SELECT'),
    EXISTS (SELECT FROM pg_constraint WHERE conrelid = 'notes'::regclass) FROM stored"""


def comparable(value):
    """Evens out how the two databases hand back times, truths and JSON."""
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, str) and value.startswith("{"):
        value = json.loads(value)
    if isinstance(value, dict):
        return json.dumps(value, sort_keys=True)
    return str(int(value) if isinstance(value, bool) else value)


def every_row(server):
    """Read with plain SQL from the database's own list of tables."""
    tables = {name for (name,) in server.sql(TABLES["DATABASE_URL" in server.environment])}
    return {
        table: sorted(
            # SQLite reorders a table's columns when a migration remakes it.
            sorted(map(comparable, row))
            for row in server.sql(f'SELECT * FROM "{table}"')
        )
        for table in tables - {"django_migrations"}
    }


def play_opening(*sockets):
    for dot, socket in enumerate(sorted(sockets, key=lambda each: each.state["your_seats"])):
        socket.move(dot, 5)


class Filled:
    """Gives a server some of everything, much of it under way."""

    def __init__(self, server, visit):
        self.visit = visit
        self.player, self.friend = visit(server), visit(server)
        lost = self.player.end_streak(1)
        assert self.player.post("/api/hall-of-fame", {"game": lost["id"], "name": "Ада"}).ok
        first, second = friend_game(self.player, self.friend, clock={"seconds": 600}, games=2)
        first.move(0, 1)
        second.move(2, 3)
        second.send("takeback")
        self.match = first.until(lambda state: state["takeback"])["id"]

        self.event = f"/api/events/{self.player.post('/api/events', CLASS).json()['code']}"
        for pupil, name in ((self.player, "Zoë"), (self.friend, "李明")):
            assert pupil.post(f"{self.event}/join", {"name": name}).ok
        self.control("start")
        self.lose_a_class_game()
        for pupil in (self.player, self.friend):
            assert pupil.post(f"{self.event}/ready", {"ready": True}).ok
        self.class_game()
        self.control("pause")
        final = self.player.post(f"{self.event}/control", {"do": "final"}).json()["final"]
        assert self.player.post(f"/api/events/{final}/control", {"do": "end"}).ok
        server.manage("shell", "-c", MORE_ROWS)

        self.rivals = [sign_up(visit(server), name) for name in ("Grace", "Alan")]
        self.lose_a_rated_match()
        self.rating = self.winners_rating(above=1500)
        assert self.rivals[0].post("/api/seeks", {"variant": "big"}).ok
        self.play_a_tournament_on_paper()

    def play_a_tournament_on_paper(self):
        body = {"kind": "tournament", "format": "knock-out", "clock": {"days": 1}}
        self.cup = f"/api/events/{self.rivals[0].post('/api/events', body).json()['code']}"
        for name, rival in zip("GA", self.rivals, strict=True):
            assert rival.post(f"{self.cup}/join", {"name": name}).ok
        [[pairing]] = self.rule(do="start")["rounds"]
        self.rounds = self.rule(do="result", pairing=pairing["id"], points=[1.5, 0.5])["rounds"]

    def rule(self, **order):
        return self.rivals[0].post(f"{self.cup}/control", order).json()

    def lose_a_rated_match(self):
        def paired_game():
            games = [
                each.post("/api/seeks", {"rated": True}).json()["game"] for each in self.rivals
            ]
            return games[-1]

        game_id = wait_until(paired_game)
        while game_id:
            socket = self.rivals[1].open(game_id)
            play_opening(socket, self.rivals[0].open(game_id))
            socket.send("resign")
            game_id = socket.until(lambda state: state["result"])["next"]

    def winners_rating(self, above):
        def rating():
            ratings = self.rivals[0].get("/api/me").json()["ratings"]
            return ratings["classic"]["rating"] if "classic" in ratings else 0

        wait_until(lambda: rating() > above)
        return rating()

    def control(self, order):
        assert self.player.post(f"{self.event}/control", {"do": order}).ok

    def class_game(self):
        def own_game():
            # Asking counts each as present.
            self.friend.get(self.event)
            return self.player.get(self.event).json()["you"]["game"]

        return wait_until(own_game)

    def lose_a_class_game(self):
        socket = self.friend.open(self.class_game())
        socket.send("resign")
        socket.until(lambda state: state["result"])

    def carries_on(self, server):
        for client in (self.player, self.friend, *self.rivals):
            client.url = server.url
        assert self.winners_rating(above=1500) == self.rating
        self.lose_a_rated_match()
        self.winners_rating(above=self.rating)
        assert self.rivals[0].get(self.cup).json()["rounds"] == self.rounds
        assert self.rule(do="replay", pairing=self.rounds[0][0]["id"])["status"] == "running"
        wait_until(lambda: self.rivals[0].get(self.cup).json()["you"]["game"])

        first = self.player.open(self.match)
        first.send("takeback")
        assert first.until(lambda state: not state["takeback"])["moves"] == [[0, 1, 0]]
        first.send("resign")
        following = self.player.state(first.until(lambda state: state["next"])["next"])
        assert (following["match"]["number"], following["score"]) == (2, [1, 0])

        self.control("resume")
        self.lose_a_class_game()
        assert self.visit(server).post(f"{self.event}/join", {"name": "Late"}).ok
        members = self.player.get(self.event).json()["members"]
        standings = [(each["name"], each["wins"], each["losses"]) for each in members]
        assert standings == [("Zoë", 2, 0), ("李明", 0, 2), ("Late", 0, 0)]
        assert self.player.get("/api/hall-of-fame").json()["entries"][0]["name"] == "Ада"
        assert self.visit(server).create("streak")["streak"] == 0


def refusal(server, *arguments):
    done = subprocess.run(
        [*server.command, *arguments], env=server.environment, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_a_backup_restores_every_row(start_server, database_settings, postgres, visit, tmp_path):
    server = start_server(**database_settings)
    filled = Filled(server, visit)
    server.stop()
    backup = tmp_path / "backup"
    server.manage("backup", str(backup))
    assert backup.stat().st_mode & 0o077 == 0

    key = {"SIXDOTS_SECRET_KEY": (server.data_dir / "secret-key").read_text()}
    elsewhere = {"DATABASE_URL": postgres.new_database()} if database_settings else {}
    restored = Server(tmp_path / "restored", **key, **elsewhere)
    restored.manage("restore", str(backup))
    rows = every_row(server)
    assert every_row(restored) == rows
    assert all(rows[f"game_{name}"] for name in FILLED_TABLES.split())
    try:
        filled.carries_on(restored.start())
    finally:
        restored.stop()


def test_a_hosts_views_grants_and_keys_outlast_a_restore_or_are_named(postgres, tmp_path):
    site = Server(tmp_path / "site", DATABASE_URL=postgres.new_database())
    site.manage("migrate")
    site.manage("backup", backup := str(tmp_path / "backup"))
    site.sql(HOSTS_OWN)
    printed = site.manage("restore", backup)
    assert site.sql(WHAT_IS_LEFT) == [(0, True, True, True, False, True)]
    assert printed.count("could not be made again") == 1 and "CREATE VIEW lost" in printed
    assert printed.count("went with the old tables") == 3
    assert all(each in printed for each in ("INDEX by_length", "TRIGGER quiet", "POLICY shut"))


def test_backup_and_restore_while_games_are_played(
    start_server, database_settings, visit, tmp_path
):
    server = start_server(**database_settings)
    first, second = friend_game(visit(server), visit(server), clock={"seconds": 600})
    first.move(0, 1)
    second.move(2, 3)
    backup, backed_up = tmp_path / "backup", threading.Event()

    def keep_arriving():
        while not backed_up.wait(0.02):
            visit(server).finish_streak_game(worst_move)

    with ThreadPoolExecutor() as pool:
        arrivals = pool.submit(keep_arriving)
        try:
            server.manage("backup", str(backup))
        finally:
            backed_up.set()
        arrivals.result()
    with closing(sqlite3.connect(backup)) as file:
        assert file.execute("PRAGMA foreign_key_check").fetchall() == []
        games = sorted(file.execute("SELECT id, moves FROM game_game"))

    revision = first.move(4, 5)["revision"]
    latecomer = visit(server)
    doomed = latecomer.open(latecomer.create("local")["id"])
    last_player = server.sql("SELECT max(id) FROM game_player")
    server.manage("restore", str(backup), "--overwrite")

    assert sorted(server.sql("SELECT id, moves FROM game_game")) == games
    assert len(first.until(lambda state: state["revision"] > revision)["moves"]) == 2
    assert first.move(0, 2)["moves"][-1] == [0, 2, 0]
    with pytest.raises(ConnectionClosed):
        doomed.expect("nothing")
    wait_until(lambda: server.sql("SELECT sum(sockets) FROM game_attendance") == [(2,)])
    assert visit(server).post("/api/me").ok
    assert server.sql("SELECT max(id) FROM game_player") > last_player
    assert "Traceback" not in server.log


def test_the_move_to_postgres_keeps_every_row(start_server, postgres, visit):
    old = start_server()
    filled = Filled(old, visit)
    new = Server(old.data_dir, DATABASE_URL=postgres.new_database())
    assert "Stop it" in refusal(new, "move_to_postgres")
    old.stop()
    assert "Set DATABASE_URL" in refusal(old, "move_to_postgres")
    new.manage("move_to_postgres")
    assert every_row(new) == every_row(old)
    try:
        filled.carries_on(new.start())
    finally:
        new.stop()
