"""Logging out, a new password and a ban, against two real processes."""

import json

import pytest
from websockets.sync.client import connect

from game.limits import REPORTS_PER_PLAYER
from tests.support.client import PASSWORD, error_code, log_in, position_of, sign_up, submit


def next_move(socket):
    a, b, _ = position_of(socket.state).safe_moves()[0]
    return {"ply": len(socket.state["moves"]), "line": [a, b]}


@pytest.fixture
def two_processes(start_server):
    """They share a database and no Redis, so no news can help."""
    first = start_server()
    return first, start_server(DATABASE_URL=first.environment.get("DATABASE_URL", ""))


def test_logouts_passwords_and_bans_stop_sockets_on_another_process(two_processes, visit):
    here, there = two_processes
    laptop = sign_up(visit(here), "Ada")
    phone, tablet = log_in(visit(here), "Ada"), log_in(visit(here), "Ada")
    game = laptop.create("streak")["id"]
    on_phone, on_tablet = (each.open(game, url=there.url) for each in (phone, tablet))

    submit(phone, "/logout")
    assert on_phone.refusal("move", **next_move(on_phone)) == "not_seated"
    assert len(on_tablet.move(*next_move(on_tablet)["line"])["moves"]) == 2

    new = {"password1": "hexagons-forever", "password2": "hexagons-forever"}
    submit(laptop, "/account/password", oldpassword=PASSWORD, **new)
    assert on_tablet.refusal("move", **next_move(on_tablet)) == "not_seated"
    assert on_tablet.refusal("resign") == "not_seated"
    on_laptop = laptop.open(game, url=there.url)
    assert len(on_laptop.move(*next_move(on_laptop)["line"])["moves"]) == 4

    moderator = sign_up(visit(here), "Mo")
    here.manage("make_moderator", "Mo")
    [(ada,)] = here.sql("SELECT id FROM game_player WHERE name = 'Ada'")
    submit(moderator, "/admin/rule/ban", target=ada, length="hour", reason="Rude")
    on_laptop.send("move", **next_move(on_laptop))
    refusal = on_laptop.expect("error")
    assert refusal["code"] == "banned" and "Rude" in refusal["message"]
    assert len(laptop.state(game)["moves"]) == 4


def test_with_redis_processes_share_limits_and_hall_of_fame_news(start_server, redis, visit):
    options = {"REDIS_URL": redis.url, "SIXDOTS_RATE_LIMITS": "on"}
    here = start_server(**options)
    there = start_server(**options, DATABASE_URL=here.environment.get("DATABASE_URL", ""))
    ada = visit(here)
    visit(there)
    address = f"ws{there.url.removeprefix('http')}/ws/hall-of-fame"
    game = ada.end_streak(1)["id"]
    for server in (here, there):
        server.expect_in_log("Linked")
    with connect(address, origin=there.url, proxy=None) as socket:
        assert json.loads(socket.recv(20)) == {"type": "pong"}
        socket.send("nonsense")
        assert json.loads(socket.recv(20))["code"] == "bad_message"
        assert ada.post("/api/hall-of-fame", {"game": game, "name": "Ada"}).ok
        assert json.loads(socket.recv(20)) == {"type": "changed"}

    # A window may end part of the way through, so the second round is a spare.
    for _ in range(2):
        ada.url = here.url
        for _ in range(REPORTS_PER_PLAYER.most):
            ada.post("/api/reports", {"game": "x"})
        ada.url = there.url
        if (code := error_code(ada.post("/api/reports", {"game": "x"}))) == "rate_limited":
            break
    assert code == "rate_limited"
