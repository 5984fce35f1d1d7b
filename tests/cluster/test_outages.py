"""Stopping, dying and losing the database, one promise at a time."""

import signal
import sys

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from game.referee.terms import DAY_MS
from tests.support.client import error_code, friend_game
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, wait_until

TWO_DAYS_MS = 2 * DAY_MS


def age_games(server, by_ms):
    """Moves every time on the service clock into the past."""
    for table, columns in {
        "game_game": ["waiting_since", "due_at"],
        "game_process": ["beat_at"],
        "game_attendance": ["changed_at"],
    }.items():
        changes = ", ".join(f"{column} = {column} - {by_ms}" for column in columns)
        server.sql(f"UPDATE {table} SET {changes}")


def endings(server):
    return sorted(reason for (reason,) in server.sql("SELECT reason FROM game_game"))


def test_time_that_the_service_was_down_counts_against_nobody(
    start_server, database_settings, visit
):
    server = start_server(**database_settings)
    host, guest = visit(server), visit(server)
    first, second = friend_game(host, guest, clock={"seconds": 60})
    first.move(0, 1)
    second.move(2, 3)
    untimed, _ = friend_game(host, guest)
    untimed.expect("presence", lambda seen: all(seat["online"] for seat in seen["seats"]))
    host.create("friend")
    server.stop(signal.SIGKILL)

    # What a start two days later would find.
    age_games(server, TWO_DAYS_MS)
    server.sql("UPDATE game_heartbeat SET wall_time = wall_time - %s", TWO_DAYS_MS)
    server.start()
    assert host.open(untimed.state["id"]).refusal("claim") == "not_allowed"
    state = host.open(first.state["id"]).move(0, 2)
    assert state["status"] == "playing"
    assert 30_000 < state["seats"][0]["clock_ms"] <= 60_000
    assert endings(server) == ["", "", ""]
    server.stop(signal.SIGKILL)

    # Had the service been up for those days, the sweep would end all three with nobody there.
    age_games(server, TWO_DAYS_MS)
    server.start()
    wait_until(lambda: endings(server) == ["abandoned", "expired", "timeout"])
    server.expect_in_log(f"game={first.state['id']} ended: timeout")


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing")
    return closed.value.rcvd.code


def test_a_stop_tells_sockets_to_reconnect(start_server, visit):
    server = start_server()
    host = visit(server)
    first, second = friend_game(host, visit(server))
    first.expect("presence", lambda seen: all(seat["online"] for seat in seen["seats"]))
    first.move(0, 1)
    host.get("/healthz")
    assert server.stop(signal.SIGTERM) == 0
    assert [close_code(first), close_code(second)] == [1012, 1012]
    assert server.sql("SELECT sockets FROM game_attendance") == [(0,), (0,)]
    assert "Traceback" not in server.log


def test_uvicorn_serves_the_same_application(tmp_path, visit):
    server = Server(tmp_path)
    server.manage("migrate")
    server.run_instead(
        sys.executable, "-m", "uvicorn", "sixdots_site.asgi:application", "--no-proxy-headers",
        "--app-dir", str(ROOT), "--port", str(server.port),
    )  # fmt: skip
    try:
        first, second = friend_game(visit(server), visit(server))
        first.move(0, 1)
        assert second.move(2, 3)["moves"] == [[0, 1, 0], [2, 3, 1]]
        assert error_code(visit(server).post("/api/games", {"x": "x" * 70_000})) == "too_large"
    finally:
        server.stop(signal.SIGTERM)
    assert close_code(first) == 1012
    assert "Traceback" not in server.log


def test_a_connection_gone_stale_costs_no_move(start_server, postgres, visit):
    server = start_server(DATABASE_URL=postgres.new_database())
    player = visit(server)
    socket = player.open(player.create("local")["id"])
    for line in [(0, 1), (2, 3), (4, 5)]:
        assert server.sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        socket.move(*line)
        assert player.state(socket.state["id"])["moves"] == socket.state["moves"]
    assert "refused" not in server.log


def test_a_row_locked_for_good_is_refused_rather_than_waited_for(start_server, postgres, visit):
    url = postgres.new_database()
    server = start_server(DATABASE_URL=url + "?options=-c%20statement_timeout%3D500ms")
    player = visit(server)
    socket = player.open(player.create("local")["id"])
    with psycopg.connect(url) as other:
        other.execute("SELECT 1 FROM game_game FOR UPDATE")
        assert socket.refusal("move", ply=0, line=[0, 1]) == "unavailable"
    assert socket.move(0, 1)["moves"] == [[0, 1, 0]]


def test_without_postgres_everything_is_refused_clearly_and_quietly(start_server, postgres, visit):
    own = Postgres().start()
    try:
        server = start_server(DATABASE_URL=own.new_database())
        player = visit(server)
        socket = player.open(player.create("local")["id"])
        logged = len(server.log)
        own.stop()
        for _ in range(20):
            assert socket.refusal("move", ply=0, line=[0, 1]) == "unavailable"
            assert error_code(player.post("/api/games", {"mode": "local"})) == "unavailable"
            for path in ("/", "/games", f"/g/{socket.state['id']}", "/healthz"):
                assert player.get(path).status_code == 503, path
        own.start()
        wait_until(lambda: player.get("/healthz").ok)
        assert socket.move(0, 1)["moves"] == [[0, 1, 0]]
        server.expect_in_log("The database is back")
        log = server.log[logged:]
        assert (log.count("The database failed"), log.count("The database is back")) == (1, 1)
        assert len(log.splitlines()) < 10, log
    finally:
        own.remove()
