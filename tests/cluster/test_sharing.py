"""What happens on one process is seen on the other."""

import json
import signal
import time

import pytest
from websockets.sync.client import connect

from game.limits import GAMES_PER_PLAYER
from tests.support.client import Socket, error_code, friend_game, sign_up, submit
from tests.support.server import Server
from tests.support.services import wait_until


def test_moves_picks_and_phrases_cross(cluster, visit):
    first, second = friend_game(visit(cluster.one), visit(cluster.two))
    first.send("pick", dot=3)
    assert second.expect("pick") == {"type": "pick", "seat": 0, "dot": 3}
    second.send("say", phrase="hello")
    assert first.expect("say")["phrase"] == "hello"
    first.move(0, 1)
    second.move(2, 3)
    assert first.until(lambda state: state["turn"] == 0)["moves"] == [[0, 1, 0], [2, 3, 1]]


def test_a_cookie_works_on_any_process(cluster, visit):
    player = visit(cluster.one)
    game_id = player.create("local")["id"]
    assert player.open(game_id, url=cluster.two.url).move(0, 1)["your_seats"] == [0, 1]


def test_presence_crosses_and_outlasts_a_killed_process(cluster, visit):
    def sees(online, watching):
        first.expect(
            "presence",
            lambda seen: (seen["seats"][1]["online"], seen["watching"]) == (online, watching),
        )

    guest = visit(cluster.two)
    first, second = friend_game(visit(cluster.one), guest)
    visit(cluster.two).open(first.state["id"])
    sees(online=True, watching=1)
    second.close()
    sees(online=False, watching=1)
    guest.open(first.state["id"])
    sees(online=True, watching=1)
    cluster.two.stop()
    try:
        sees(online=False, watching=0)
    finally:
        cluster.two.start()
        cluster.await_link()


def test_a_ban_stops_a_player_on_the_other_process(cluster, visit):
    moderator, player = sign_up(visit(cluster.one), "Mo"), sign_up(visit(cluster.two), "Rowdy")
    cluster.one.manage("make_moderator", "Mo")
    socket = player.open(player.create("local")["id"])
    [(number,)] = cluster.one.sql("SELECT id FROM game_player WHERE name = 'Rowdy'")
    submit(moderator, "/admin/rule/ban", target=number, length="hour", reason="Rude")
    assert socket.refusal("move", ply=0, line=[0, 1]) == "banned"
    assert error_code(player.post("/api/games", {"mode": "local"})) == "banned"

    def cannot_pick():
        """A pick is not stored, so only news of the ban can stop it."""
        socket.send("pick", dot=0)
        return json.loads(socket.connection.recv(20)).get("code") == "banned"

    wait_until(cannot_pick)


def test_the_live_hall_of_fame_crosses_and_catches_up_when_redis_returns(cluster, visit):
    def save(name):
        player = visit(cluster.one)
        lost = player.end_streak(1)["id"]
        assert player.post("/api/hall-of-fame", {"game": lost, "name": name}).ok

    def names():
        return [
            row["name"] for row in visit(cluster.two).get("/api/hall-of-fame").json()["entries"]
        ]

    address = f"ws://127.0.0.1:{cluster.two.port}/ws/hall-of-fame"
    with connect(address, origin=cluster.two.url, proxy=None) as connection:
        board = Socket(connection)
        save("Ada")
        board.expect("changed")
        assert names() == ["Ada"]
        cluster.redis.stop()
        save("Grace")
        cluster.redis.start()
        board.expect("changed")
        assert names() == ["Ada", "Grace"]
    cluster.await_link()


def await_shared_counts(*servers):
    wait_until(
        lambda: all(
            each.log.count("counts alone") == each.log.count("shared through Redis again")
            for each in servers
        )
    )


def games_allowed(player, urls):
    """How many games a player who takes turns at `urls` may make, within one window."""
    wait_until(lambda: time.time() % GAMES_PER_PLAYER.seconds < 45)
    for made in range(GAMES_PER_PLAYER.most * 3):
        player.url = urls[made % len(urls)]
        response = player.post("/api/games", {"mode": "local"})
        if not response.ok:
            assert error_code(response) == "rate_limited"
            return made
    return None


def test_a_rate_limit_counts_over_both_processes(cluster, visit):
    await_shared_counts(cluster.one, cluster.two)
    urls = [cluster.one.url, cluster.two.url]
    assert games_allowed(visit(cluster.one), urls) == GAMES_PER_PLAYER.most


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_without_redis_games_go_on_and_each_process_counts_alone(cluster, visit, how):
    await_shared_counts(cluster.one)
    first, second = friend_game(visit(cluster.one), visit(cluster.two))
    logged = len(cluster.one.log)
    cluster.redis.process.send_signal(how)
    try:
        assert games_allowed(visit(cluster.one), [cluster.one.url]) == GAMES_PER_PLAYER.most
        first.move(0, 1)
        second.move(2, 3)
        assert visit(cluster.one).open(first.state["id"]).state["moves"] == [[0, 1, 0], [2, 3, 1]]
        assert visit(cluster.one).get("/healthz").status_code == 200
        assert cluster.one.log[logged:].count("this process counts alone") == 1
    finally:
        cluster.redis.stop()
        cluster.redis.start()
    await_shared_counts(cluster.one)
    cluster.await_link()


def test_processes_that_start_together_migrate_once(tmp_path, database_settings, visit):
    servers = [Server(tmp_path, **database_settings).launch() for _ in range(3)]
    try:
        one, two, three = (server.wait_until_ready() for server in servers)
        applied = one.sql("SELECT app, name FROM django_migrations")
        assert len(applied) == len(set(applied)) > 0
        # With no Redis they still agree on the key and the games.
        first, second = friend_game(visit(two), visit(three))
        first.move(0, 1)
        assert second.move(2, 3)["moves"] == [[0, 1, 0], [2, 3, 1]]
        assert "Traceback" not in one.log + two.log + three.log
    finally:
        for server in servers:
            server.stop()
