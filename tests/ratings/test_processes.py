"""Rated matches that end at once on two processes, which share PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import psycopg
import pytest

from game.players.actions.lock import LOCK_NUMBER
from tests.support.client import sign_up
from tests.support.services import wait_until

pytestmark = pytest.mark.not_repeated


def test_results_apply_once_and_never_wait_for_the_lock(start_server, postgres, visit):
    url = postgres.new_database()
    servers = [start_server(DATABASE_URL=url) for _ in range(2)]
    players = [sign_up(visit(servers[0]), name) for name in ("Ada", "Bob", "Cy", "Di")]

    def sockets_of_new_game(host, guest):
        """One is on each process, so the same games meet in both processes' batches."""
        game = host.create("friend", variant="big", rated=True, seat=0)["id"]
        guest.join(game)
        first, second = host.open(game), guest.open(game, url=servers[1].url)
        first.move(0, 1)
        second.move(2, 3)
        return first, second

    def resign_all(games):
        sockets = [socket for pair in games for socket in pair]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda socket: socket.send("resign"), sockets))
        finished = "SELECT COUNT(*) FROM game_game WHERE finished_at IS NULL"
        wait_until(lambda: servers[0].sql(finished) == [(0,)])

    def results():
        return [count for (count,) in servers[0].sql("SELECT results FROM game_rating")]

    resign_all([sockets_of_new_game(*pair) for pair in permutations(players, 2)])
    wait_until(lambda: results() == [6] * 4)

    games = [sockets_of_new_game(*players[:2]), sockets_of_new_game(*players[2:])]
    with psycopg.connect(url) as other:
        other.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK_NUMBER])
        resign_all(games)
        assert results() == [6] * 4
    wait_until(lambda: results() == [7] * 4)

    servers[0].manage("recompute_ratings")
    log = servers[0].log + servers[1].log
    assert "deadlock" not in log.lower() and "Traceback" not in log
