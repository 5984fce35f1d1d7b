"""The short way for a frame must give what Autobahn's parser would."""

import socket
from random import Random

import pytest
from websockets.frames import Frame, Opcode

from sixdots_site.connections.websocket import _lone_short_text
from tests.support.client import raw_handshake

pytestmark = pytest.mark.not_repeated


def masked(data, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def test_every_short_text_is_read_back():
    rng = Random(0)
    for length in range(1, 126):
        text = bytes(rng.choices(range(128), k=length))
        assert _lone_short_text(masked(text)) == text.decode()


@pytest.mark.parametrize(
    "data",
    [
        masked(b"a" * 126),
        masked(b"\xed\xa0\x80"),
        masked("é".encode()),
        masked(b"ab", Opcode.BINARY),
        masked(b"ab", fin=False),
        masked(b"ab")[:-1],
        masked(b"ab") * 2,
        Frame(Opcode.TEXT, b"unmasked").serialize(mask=False),
    ],
    ids=["long", "surrogate", "accent", "binary", "fragment", "cut", "two", "unmasked"],
)
def test_anything_else_is_left_to_autobahn(data):
    assert _lone_short_text(data) is None


def test_the_rest_of_a_frame_is_not_taken_for_a_frame_of_its_own(server, visit):
    ping = b"\x81\x8f\0\0\0\0" + b'{"type":"ping"}'
    game_id = visit().create("local")["id"]
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
        line.sendall(raw_handshake(f"/ws/games/{game_id}"))

        def read_until(*marks):
            seen = b""
            while not any(mark in seen for mark in marks):
                seen += line.recv(4096) or b"closed"
            return seen

        read_until(b'"type":"state"')
        # The pong shows that the binary frame's head was read before its payload is sent.
        line.sendall(ping + bytes([0x82, 0x80 | len(ping)]) + bytes(4))
        read_until(b'"pong"')
        line.sendall(ping)
        assert b"bad_message" in read_until(b"bad_message", b'"pong"', b"closed")
