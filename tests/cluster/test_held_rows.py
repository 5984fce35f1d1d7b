"""On PostgreSQL, a lock that someone else holds stops only what needs it."""

import psycopg
import pytest

from tests.support.client import friend_game
from tests.support.server import Server
from tests.support.services import wait_until


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    url = postgres.new_database()
    server = Server(tmp_path_factory.mktemp("app"), DATABASE_URL=url).start()
    yield server, url
    server.stop()
    assert "Traceback" not in server.log and "database failed" not in server.log, server.log


def test_a_held_game_keeps_its_move_waiting_and_no_other(site, visit):
    server, url = site
    held, opponent = friend_game(visit(server), visit(server))
    first, second = friend_game(visit(server), visit(server))
    with psycopg.connect(url) as holder:
        holder.execute("SELECT 1 FROM game_game WHERE id = %s FOR UPDATE", [held.state["id"]])
        held.send("move", ply=0, line=[0, 1])
        first.move(0, 1)
        second.move(2, 3)
        second.send("resign")
        first.until(lambda state: state["status"] == "finished")
        assert server.sql("SELECT moves FROM game_game WHERE id = %s", held.state["id"]) == [("",)]
    assert opponent.until(lambda state: state["moves"])["moves"] == [[0, 1, 0]]


def test_a_lock_on_all_games_counts_as_an_outage(site, visit):
    server, url = site
    first, _ = friend_game(visit(server), visit(server), clock={"seconds": 60})
    [(before,)] = server.sql("SELECT downtime FROM game_heartbeat")
    silence = "SELECT extract(epoch FROM now()) * 1000 - wall_time FROM game_heartbeat"
    with psycopg.connect(url) as holder:
        holder.execute("LOCK TABLE game_game")
        first.send("move", ply=0, line=[0, 1])
        wait_until(lambda: server.sql(silence)[0][0] > 1_600)
    first.until(lambda state: state["moves"])
    wait_until(lambda: server.sql("SELECT downtime FROM game_heartbeat")[0][0] > before + 1_600)
