"""Whatever is sent on whichever socket: an answer, and a socket that stays open.

tests/play/test_any_message.py sends runs of messages to games under way.
"""

import json
from typing import get_args

import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

from game.play.messages import Message
from game.site.topics import TOPICS
from tests.support.awkward import HALF_A_CHARACTER, helping, json_helping
from tests.support.live import LiveSocket

NOT_MESSAGES = ["", "[" * 4_000, "9" * 4_000, '{"type":NaN}', '{"type":[]}', b"\xff", "null"]
MOST_BYTES = 4_096


def refusals(socket, message):
    """The codes of those that come before the answer to a ping sent after it."""
    text = message if isinstance(message, str | bytes) else json.dumps(message)
    if len(text) > MOST_BYTES:
        return set()
    socket.send(text)
    socket.send('{"type":"ping"}')
    codes = set()
    while (reply := json.loads(socket.recv(20)))["type"] != "pong":
        if reply["type"] == "error":
            assert reply["message"] and reply["code"] != "unavailable", message
            codes.add(reply["code"])
    return codes


@pytest.fixture
def sockets(server, visit):
    player = visit()
    game = player.open(player.create("local")["id"]).connection
    with connect(
        f"ws://127.0.0.1:{server.port}/ws/hall-of-fame", origin=server.url, proxy=None
    ) as fame:
        assert json.loads(fame.recv(20))["type"] == "pong"
        yield {"game": game, "live": LiveSocket(player).connection, "fame": fame}


def test_what_is_no_message_is_refused_on_every_socket(sockets):
    for kind, socket in sockets.items():
        for text in (*NOT_MESSAGES, *({"type": value} for value in json_helping(kind, 8))):
            assert refusals(socket, text) == {"bad_message"} or len(json.dumps(text)) > MOST_BYTES


def test_no_field_of_any_game_message_breaks_the_socket(sockets):
    usual = {"ply": 0, "line": [0, 1], "dot": 0, "seat": 0, "phrase": "hello"}
    codes = set()
    for shape in get_args(Message):
        names = [name for name in shape.model_fields if name != "type"]
        for kind in get_args(shape.model_fields["type"].annotation):
            message = {"type": kind, **{name: usual[name] for name in names if name in usual}}
            for name in names:
                for value in json_helping(kind + name, 6):
                    codes |= refusals(sockets["game"], {**message, name: value})
                    codes |= refusals(sockets["game"], {**message, name: [0, value]})
    assert "bad_message" in codes


def test_no_name_of_a_topic_breaks_the_socket_or_a_poll(sockets, visit):
    player, codes = visit(), set()
    for topic in TOPICS:
        for argument in (*helping(topic.name, 12), HALF_A_CHARACTER):
            names = [f"{topic.name}:{argument}"[:40]]
            codes |= refusals(sockets["live"], {"type": "follow", "topics": names})
            assert player.post("/api/poll", {"topics": names}).status_code in (200, 400)
    for value in json_helping("topics", 8):
        codes |= refusals(sockets["live"], {"type": "follow", "topics": value})
    assert codes == {"bad_message", "not_found"}


@pytest.mark.parametrize(
    "frame",
    [
        b"\x81\x81\0\0\0\0\xff",
        b"\x81\x01a",
        b"\x83\x80\0\0\0\0",
        b"\x88\x82\0\0\0\0\0\1",
        b"\x81\xff" + b"\x7f" * 12,
    ],
    ids=["not-utf-8", "unmasked", "unknown-kind", "unknown-close-code", "endless"],
)
def test_a_broken_frame_closes_the_socket_quietly(sockets, frame):
    for socket in sockets.values():
        socket.socket.sendall(frame)
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(20)
