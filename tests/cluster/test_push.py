"""Two processes send each notice once, and to nobody who is looking at either."""

import pytest

from game.push.runner import AT_ONCE
from tests.support.push_service import HANG, PushService
from tests.support.services import wait_until


@pytest.fixture(scope="module")
def hanging_service():
    service = PushService()
    yield service
    service.stop()


@pytest.fixture(scope="module")
def cluster_settings(push_service, hanging_service):
    origins = f"{push_service.origin},{hanging_service.origin}"
    return {"SIXDOTS_PUSH_ORIGINS": origins, "SIXDOTS_RATE_LIMITS": "off"}


def subscribed(client, service):
    device = service.new_device()
    assert client.post("/api/push", device.subscription).ok
    return device


def slow_game(host, player):
    """The player moves second, and knows that it has begun."""
    game = host.create("friend", seat=0, clock={"days": 1})["id"]
    player.join(game)
    return game


def first_move(host, game):
    assert host.post(f"/api/games/{game}/messages", {"type": "move", "ply": 0, "line": [0, 1]}).ok


def test_each_notice_goes_once_while_another_service_hangs(
    cluster, visit, push_service, hanging_service
):
    hosts, stuck, player = (visit(cluster.one), visit(cluster.two)), *map(visit, [cluster.one] * 2)
    unreachable, phone = subscribed(stuck, hanging_service), subscribed(player, push_service)
    unreachable.answers = [HANG] * 1000
    for receiver, count in ((stuck, AT_ONCE), (player, 12)):
        games = [slow_game(hosts[number % 2], receiver) for number in range(count)]
        for number, game in enumerate(games):
            first_move(hosts[number % 2], game)
    phone.wait_for(len(games))
    told = "SELECT game FROM game_pushnotice WHERE told <> '' AND claimed_until = 0"
    wait_until(lambda: len(cluster.one.sql(told)) == len(games))
    assert sorted(request.message["tag"] for request in phone.requests) == sorted(games)
    assert unreachable.requests
    assert unreachable.path[6:] not in cluster.one.log + cluster.two.log


def test_a_tab_in_sight_on_another_process_holds_a_notice_back(cluster, visit, push_service):
    host, player = visit(cluster.one), visit(cluster.two)
    phone, game = subscribed(player, push_service), slow_game(host, player)
    tab = player.open(game)
    tab.expect("presence", lambda presence: presence["seats"][1]["online"])
    first_move(host, game)
    held = "SELECT 1 FROM game_pushnotice WHERE game = %s AND seen <> ''"
    wait_until(lambda: cluster.one.sql(held, game))
    assert not phone.requests
    tab.send("ping", hidden=True)
    hidden = "SELECT 1 FROM game_attendance WHERE room = %s AND seat < -1 AND sockets > 0"
    wait_until(lambda: cluster.one.sql(hidden, game))
    assert host.post(f"/api/games/{game}/messages", {"type": "takeback"}).ok
    assert "asks to take back" in phone.wait_for(1).message["title"]
