import pytest

from game import limits
from tests.support.in_process import SocketClosed


@pytest.fixture
def player(arrive, limited, monkeypatch):
    """Under limits that are small enough to reach."""
    for name, most in (
        ("SOCKETS_PER_BROWSER", 2),
        ("SOCKETS_PER_ADDRESS", 3),
        ("GAMES_PER_PLAYER", 2),
    ):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=most))
    return arrive()


def test_a_socket_too_many_is_told_when_to_come_back_and_costs_a_classmate_nothing(player, arrive):
    game_id = player.create("local")["id"]
    for _ in range(2):
        player.open(game_id)
    for _ in range(3):
        refusal = player.dial(game_id).expect("error")
        assert (refusal["code"], refusal["limit"]) == ("rate_limited", "browser-sockets")
        assert refusal["retry_after"] > 0
    classmate = arrive()
    classmate.open(game_id)
    assert classmate.dial(game_id).expect("error")["limit"] == "sockets"


def test_a_socket_that_keeps_flooding_is_closed_and_its_game_goes_on(player):
    game_id = player.create("local")["id"]
    flooder = player.open(game_id).connection
    for _ in range(5_300):
        flooder.send("?")
    with pytest.raises(SocketClosed) as closed:
        while True:
            flooder.recv(20)
    assert closed.value.code == 4429
    assert player.open(game_id).move(0, 1)["moves"] == [[0, 1, 0]]


def test_rematches_count_as_new_games(player):
    first = player.open(player.create("local")["id"])
    first.send("resign")
    first.send("rematch")
    second = player.open(first.until(lambda state: state["next"])["next"])
    second.send("resign")
    assert second.refusal("rematch") == "rate_limited"
