import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import friend_game
from tests.support.in_process import SocketClosed


def move(**fields):
    return json.dumps({"type": "move", "ply": 0, "line": [0, 1], **fields})


BAD_MESSAGES = [
    "",
    "{",
    "[]",
    "null",
    "[" * 2000,
    b"\x00\x01",
    '{"type": "dance"}',
    '{"type": ["move"]}',
    '{"type": "move"}',
    '{"type": "move", "ply": NaN, "line": [0, 1]}',
    '{"type": "pick"}',
    '{"type": "pick", "dot": 6}',
    '{"type": "say", "phrase": "anything I like"}',
    move(ply="0"),
    move(ply=-1),
    move(ply=False),
    move(line=[0]),
    move(line=[0, 1, 2]),
    move(line=[0, 1.5]),
    move(line=[False, True]),
    move(line=[0, 6]),
    move(line=[2, 2]),
    move(line=[0, 10**30]),
    move(colour=1),
]


def test_each_bad_message_gets_its_error_and_the_game_goes_on(arrive):
    first, second = friend_game(arrive(), arrive())
    for message in BAD_MESSAGES:
        first.connection.send(message)
        assert first.expect("error")["code"] == "bad_message", message
    first.move(1, 0)
    assert second.until(lambda state: state["moves"])["moves"] == [[0, 1, 0]]


def test_each_illegal_move_gets_its_code(arrive):
    first, second = friend_game(arrive(), arrive())
    stranger, other_player = arrive(), arrive()
    other_player.create("local")
    for watcher in (stranger.open(first.state["id"]), other_player.open(first.state["id"])):
        assert watcher.state["your_seats"] == []
        assert watcher.refusal("move", ply=0, line=[0, 1]) == "not_seated"
        assert watcher.refusal("pick", dot=0) == "not_seated"
        assert watcher.refusal("say", phrase="hello") == "not_seated"
        for command in ("resign", "rematch", "abort", "claim"):
            assert watcher.refusal(command) == "not_seated"
    assert second.refusal("move", ply=0, line=[0, 1]) == "not_your_turn"
    assert second.refusal("pick", dot=0) == "not_your_turn"
    assert first.refusal("move", ply=1, line=[0, 1]) == "stale_ply"
    first.move(0, 1)
    assert second.refusal("move", ply=1, line=[1, 0]) == "line_taken"
    second.send("resign")
    assert second.refusal("move", ply=1, line=[2, 3]) == "game_over"


def test_a_pong_carries_the_revision(arrive):
    first, _ = friend_game(arrive(), arrive())
    revision = first.move(0, 1)["revision"]
    first.send("ping")
    assert first.expect("pong") == {"type": "pong", "revision": revision}


def test_an_oversized_message_closes_that_socket_only(visit):
    first, second = friend_game(visit(), visit())
    second.connection.send(json.dumps({"type": "ping", "padding": "x" * 5000}))
    with pytest.raises(ConnectionClosed):
        second.expect("pong")
    assert first.move(0, 1)["turn"] == 1


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null", None])
def test_a_foreign_origin_is_refused_with_a_logged_reason(arrive, caplog, origin):
    player = arrive()
    game_id = player.create("local")["id"]
    with pytest.raises(SocketClosed):
        player.dial(game_id, origin=origin)
    assert f"origin '{origin or ''}' is not this site" in caplog.text


@pytest.mark.parametrize("game_id", ["AAAAAAAAAAAA", "short", "a/b"])
def test_an_unknown_game_has_no_socket(visit, game_id):
    with pytest.raises(InvalidStatus) as refusal:
        visit().dial(game_id)
    assert refusal.value.response.status_code == 403
