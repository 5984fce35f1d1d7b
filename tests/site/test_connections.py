"""What one connection may cost."""

import json
import select
import signal
import socket
import struct
import sys
import time
from http.client import HTTPConnection, HTTPResponse

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import error_code, friend_game, raw_handshake
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.not_repeated

EMPTY_MESSAGE = b"\x81\x80\0\0\0\0"


def watch_on(line, server, game):
    line.connect(("127.0.0.1", server.port))
    line.sendall(raw_handshake(f"/ws/games/{game}"))
    assert line.recv(12) == b"HTTP/1.1 101"


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 10000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n20000\r\n" + b"x" * 0x20000,
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_all_arrived(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
        line.sendall(b"POST /api/games HTTP/1.1\r\nHost: localhost\r\n" + start)
        response = HTTPResponse(line)
        response.begin()
        assert (response.status, json.load(response)["error"]["code"]) == (413, "too_large")


def test_a_client_that_sends_all_of_a_large_body_still_reads_the_refusal(visit):
    player = visit()
    assert error_code(player.post("/api/games", {"padding": "x" * 3_000_000})) == "too_large"
    assert player.create("local", padding=["x" * 2_000] * 30)["status"] == "playing"


@pytest.mark.parametrize("size", [17_000, 900_000])
def test_a_long_address_or_cookie_is_answered(visit, size):
    visitor, long = visit(), "x" * size
    answer = visitor.get(f"/learn?{long}")
    assert (answer.status_code, answer.text) == (414, "That address is too long. Check the link.")
    answer = visitor.get("/learn", headers={"Cookie": f"other={long}"})
    assert answer.status_code == 431 and "cookies" in answer.text
    assert error_code(visitor.get(f"/api/me?{long}")) == "too_large"
    assert visitor.get(f"/learn?{long[:15_000]}").ok


@pytest.mark.parametrize(("count", "size"), [(20, 1_000), (600, 1)])
def test_headers_that_are_too_much_together_are_answered(visit, count, size):
    answer = visit().get("/api/me", headers={f"X{each}": "x" * size for each in range(count)})
    assert (answer.status_code, error_code(answer)) == (431, "too_large")


@pytest.mark.parametrize(
    ("message", "code"),
    [(b"x" * 4_097, 1009), (b"x" * 300_000, 1009), ([b"x" * 3_000] * 2, 1009), (b'"\xff"', 1007)],
    ids=["long", "huge", "long-in-parts", "not-utf-8"],
)
def test_an_oversized_or_invalid_message_earns_its_close_code(visit, message, code):
    player = visit()
    tab = player.open(player.create("local")["id"])
    with pytest.raises(ConnectionClosed) as closed:
        tab.connection.send(message, text=True)
        tab.expect("pong")
    assert closed.value.rcvd.code == code


def test_a_burst_is_paced_by_its_frames_and_none_is_lost(visit):
    player = visit()
    flooder = player.open(player.create("local")["id"])
    started = time.monotonic()
    for _ in range(1_400):
        flooder.connection.send("?")
    for _ in range(1_400):
        assert flooder.expect("error")["code"] == "bad_message"
    # 500 at once, then 400 a second. A slow machine can only make this later.
    assert time.monotonic() - started > 2
    assert flooder.move(0, 1)["moves"] == [[0, 1, 0]]


def test_a_client_that_stops_reading_is_dropped(server, visit):
    first, second = friend_game(visit(), visit())
    with socket.socket() as deaf:
        deaf.settimeout(60)
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 512)
        watch_on(deaf, server, first.state["id"])
        # Each earns an error, which it never reads.
        with pytest.raises(ConnectionError):
            deaf.sendall(EMPTY_MESSAGE * 5_000_000)
    server.expect_in_log(f"game={first.state['id']} dropped a socket that stopped reading")
    first.move(0, 1)
    assert second.move(2, 3)["moves"] == [[0, 1, 0], [2, 3, 1]]


def test_a_socket_that_is_reset_behind_its_last_message_troubles_nobody(server, visit):
    """On uvloop, Twisted would read the message and never hear of the reset."""
    first, second = friend_game(visit(), visit())
    line = socket.socket()
    line.settimeout(20)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    watch_on(line, server, first.state["id"])
    first.move(0, 1)
    server.process.send_signal(signal.SIGSTOP)
    try:
        with line:
            line.sendall(EMPTY_MESSAGE)
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert second.move(2, 3)["moves"] == [[0, 1, 0], [2, 3, 1]]
    assert len(first.move(4, 5)["moves"]) == 3
    assert "Traceback" not in server.log


def test_a_request_that_drips_is_cut_off_and_an_idle_connection_is_not(tmp_path):
    hurried = (
        "import sixdots_site.asgi, daphne.server, sixdots_site.cli as cli;"
        "import sixdots_site.connections.request as t; t.REQUEST_SECONDS = 1; cli.main()"
    )
    server = Server(tmp_path, command=[sys.executable, "-c", hurried], cwd=ROOT).start()
    try:
        patient = HTTPConnection("127.0.0.1", server.port, timeout=20)
        patient.request("GET", "/robots.txt")
        patient.getresponse().read()
        for start in (
            b"GET /",
            b"GET / HTTP/1.1\r\nCookie: ",
            b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\n",
        ):
            with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
                line.sendall(start)
                while not select.select([line], [], [], 0.1)[0]:
                    line.sendall(b"a")
                assert line.recv(12) == b"HTTP/1.1 408"
        patient.request("GET", "/robots.txt")
        assert patient.getresponse().status == 200
        patient.close()
    finally:
        server.stop()
