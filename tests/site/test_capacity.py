"""A server whose event loop fails, as on Windows, when it has to watch more than 512 sockets."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from sixdots_site.capacity import claim_connections
from tests.support.client import friend_game, raw_handshake
from tests.support.server import MANAGE, ROOT, Server
from tests.support.services import wait_until

pytestmark = pytest.mark.not_repeated

SERVE_AS_ON_WINDOWS = """
import selectors
from sixdots_site.cli import main

class Limited(selectors.PollSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = selectors.SelectSelector = Limited
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    claim_connections()  # This process needs as many files as the server.
    command = [sys.executable, "-c", SERVE_AS_ON_WINDOWS]
    started = Server(tmp_path_factory.mktemp("windows"), command=command, cwd=ROOT).start()
    yield started
    started.stop()
    assert "Traceback" not in started.log


@pytest.fixture
def held():
    with ExitStack() as stack:
        yield lambda connection: stack.enter_context(closing(connection))


def dial(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=20)


def fetch(server, held, path="/robots.txt", **headers):
    """Leaves its connection open, as a browser does."""
    connection = held(HTTPConnection("127.0.0.1", server.port, timeout=20))
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.headers, response.read()


def open_socket(server, held):
    line = held(dial(server))
    line.sendall(raw_handshake("/ws/hall-of-fame"))
    return int(line.recv(12).split()[1])


def test_three_classes_fit_with_two_sockets_and_six_idle_connections_each(server, held, visit):
    first, second = friend_game(visit(), visit())
    for _ in range(3 * 32):
        assert [fetch(server, held)[0] for _ in range(6)] == [200] * 6
        assert [open_socket(server, held) for _ in range(2)] == [101] * 2
    first.move(0, 1)
    assert second.move(2, 3)["moves"] == [[0, 1, 0], [2, 3, 1]]


def test_sockets_leave_room_for_requests(server, held, visit):
    answers = [open_socket(server, held) for _ in range(400)]
    assert (answers.count(101), answers.count(503)) == (384, 16)
    player = visit()
    game_id = player.create("local")["id"]
    with pytest.raises(InvalidStatus, match="503"):
        player.dial(game_id)


def test_a_full_server_says_so_and_its_games_go_on(server, held, visit):
    first, second = friend_game(visit(), visit())

    def start_requests(count):
        for _ in range(count):
            with suppress(ConnectionError):
                held(dial(server)).sendall(b"GET /robots.txt HTTP/1.1\r\n")

    start_requests(485)
    status, headers, text = fetch(server, held, "/")
    assert (status, headers["Refresh"], headers["Retry-After"]) == (503, "5", "5")
    assert b"Six Dots is full" in text
    assert b"Six Dots ist" in fetch(server, held, "/", Cookie="django_language=de")[2]
    assert json.loads(fetch(server, held, "/api/me")[2])["error"]["code"] == "unavailable"
    server.expect_in_log("Turning visitors away")

    start_requests(100)
    first.move(0, 1)
    assert second.move(2, 3)["moves"] == [[0, 1, 0], [2, 3, 1]]
    server.expect_in_log("allows no more open files")


def test_connections_that_never_ask_for_anything_give_way(server, held):
    for _ in range(490):
        held(dial(server))
    wait_until(lambda: fetch(server, held)[0] == 200)


def test_elsewhere_the_limit_is_the_most_files_allowed_less_a_reserve():
    claim = "from sixdots_site.capacity import claim_connections as claim; print(claim())"
    limited = ["sh", "-c", 'ulimit -Sn 256 && ulimit -Hn 1000 && exec "$@"', "sh"]
    assert int(subprocess.check_output([*limited, sys.executable, "-c", claim], cwd=ROOT)) == 900


def test_at_the_limit_on_open_files_pages_are_served_and_sockets_are_told(tmp_path, held):
    limited = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *MANAGE]
    server = Server(tmp_path, command=limited).start()
    try:
        answers = [open_socket(server, held) for _ in range(300)]
        assert set(answers) == {101, 503}
        assert [fetch(server, held, path)[0] for path in ("/", "/learn", "/healthz")] == [200] * 3
        server.expect_in_log("Turning visitors away")
        assert "Traceback" not in server.log
    finally:
        server.stop()
