import sys

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import ROOT

# The real server, but with limits small enough to reach, in a window that will not roll over.
SERVE_WITH_LOW_LIMITS = """
from game import limits
from sixdots_site.cli import main
limits.SOCKETS_PER_BROWSER = limits.Limit("browser-sockets", 2, 10**10)
limits.SOCKETS_PER_ADDRESS = limits.Limit("sockets", 3, 10**10)
limits.GAMES_PER_PLAYER = limits.Limit("games", 2, 10**10)
main()
"""


@pytest.fixture
def strict_server(start_server):
    command = [sys.executable, "-c", SERVE_WITH_LOW_LIMITS]
    return start_server(command=command, cwd=ROOT, SIXDOTS_RATE_LIMITS="on")


@pytest.fixture
def player(strict_server, visit):
    return visit(strict_server)


def test_a_socket_too_many_is_told_when_to_come_back_and_costs_a_classmate_nothing(
    player, strict_server, visit
):
    game_id = player.create("local")["id"]
    for _ in range(2):
        player.open(game_id)
    for _ in range(3):
        refusal = player.dial(game_id).expect("error")
        assert (refusal["code"], refusal["limit"]) == ("rate_limited", "browser-sockets")
        assert refusal["retry_after"] > 0
    classmate = visit(strict_server)
    classmate.open(game_id)
    assert classmate.dial(game_id).expect("error")["limit"] == "sockets"


def test_a_socket_that_keeps_flooding_is_closed_and_its_game_goes_on(player):
    game_id = player.create("local")["id"]
    flooder = player.open(game_id).connection
    for _ in range(5_800):
        flooder.send("?")
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            flooder.recv(20)
    assert closed.value.rcvd.code == 4429
    assert player.open(game_id).move(0, 1)["moves"] == [[0, 1, 0]]


def test_rematches_count_as_new_games(player):
    first = player.open(player.create("local")["id"])
    first.send("resign")
    first.send("rematch")
    second = player.open(first.until(lambda state: state["next"])["next"])
    second.send("resign")
    assert second.refusal("rematch") == "rate_limited"
