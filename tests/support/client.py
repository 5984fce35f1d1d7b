"""A player who uses only the public protocol: real cookies, real sockets."""

import json
import time

import requests
from websockets.sync.client import connect

from game.sim.opponents import perfect_candidates
from game.sim.position import Position
from game.sim.variants import PLAYABLE

PATIENCE_SECONDS = 20
PASSWORD = "triangles-beware"


def position_of(state):
    return Position.replay(PLAYABLE[state["variant"]], state["moves"])


def best_move(state):
    return perfect_candidates(position_of(state))[0]


def worst_move(state):
    """Closes a shape if it can; otherwise crowds its lines together so that it soon can."""
    position = position_of(state)
    safe = position.safe_moves()
    return next((move for move in position.legal_moves() if move not in safe), None) or safe[0]


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.state = None

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self, seconds=PATIENCE_SECONDS):
        message = json.loads(self.connection.recv(seconds))
        if message["type"] == "state":
            self.state = message
        return message

    def expect(self, type, where=lambda message: True, seconds=PATIENCE_SECONDS):
        """The next such message. Others are passed over, but an unexpected error fails."""
        deadline = time.monotonic() + seconds
        while True:
            message = self.receive(max(0, deadline - time.monotonic()))
            if message["type"] == type and where(message):
                return message
            assert message["type"] != "error", message

    def topic(self, name, where=lambda state: True, **options):
        """The next state of this topic that fits."""
        message = self.expect(
            "topic", lambda each: each["topic"] == name and where(each["state"]), **options
        )
        return message["state"]

    def until(self, where, seconds=PATIENCE_SECONDS):
        """The current state if it fits, or else the next that does."""
        return self.state if where(self.state) else self.expect("state", where, seconds)

    def refusal(self, type, **fields):
        """Sends a message, and returns the code that it is refused with."""
        self.send(type, **fields)
        return self.expect("error")["code"]

    def move(self, a, b, colour=None):
        """Waits for this player's turn, draws the line and returns the acknowledging state."""
        ply = len(self.until(lambda state: state["turn"] in state["your_seats"])["moves"])
        self.send("move", ply=ply, line=[a, b], colour=colour)
        return self.expect("state", lambda state: len(state["moves"]) > ply)

    def play_out(self, choose):
        """Plays this player's seats to the end of the game."""
        while True:
            state = self.until(lambda state: state["turn"] in (*state["your_seats"], None))
            if state["turn"] is None:
                return state
            self.move(*choose(state))

    def close(self):
        self.connection.close()


class Client:
    def __init__(self, url):
        self.url = url
        self.http = requests.Session()
        self.http.trust_env = False
        self.sockets = []
        self.get("/")

    def get(self, path, **options):
        return self.http.get(self.url + path, timeout=PATIENCE_SECONDS, **options)

    def post(self, path, body=None, **options):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(
            self.url + path, json=body or {}, headers=headers, timeout=PATIENCE_SECONDS, **options
        )

    def create(self, mode, **options):
        return _ok(self.post("/api/games", {"mode": mode, **options}))

    def join(self, game_id):
        return _ok(self.post(f"/api/games/{game_id}/join"))

    def state(self, game_id):
        return _ok(self.get(f"/api/games/{game_id}"))

    def dial(self, game_id, *, url=None, headers=None, **options):
        """An open socket that has read nothing yet. `url` may name another process."""
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        connection = connect(
            f"ws{url.removeprefix('http')}/ws/games/{game_id}",
            additional_headers={"Cookie": cookies, **(headers or {})},
            **{"origin": url, "proxy": None, "close_timeout": 1, "max_queue": None, **options},
        ).__enter__()
        self.sockets.append(Socket(connection))
        return self.sockets[-1]

    def open(self, game_id, **options):
        """An open socket that has its first state."""
        socket = self.dial(game_id, **options)
        socket.expect("state")
        return socket

    def finish_streak_game(self, choose):
        socket = self.open(self.create("streak")["id"])
        state = socket.play_out(choose)
        socket.close()
        return state

    def build_streak(self, wins):
        """Plays perfectly until the running streak has this many wins; returns its next game."""
        while (state := self.create("streak"))["streak"] < wins:
            self.finish_streak_game(best_move)
        return state

    def end_streak(self, wins):
        """Builds a streak and resigns; returns the lost game's state."""
        socket = self.open(self.build_streak(wins)["id"])
        socket.send("resign")
        return socket.until(lambda state: state["status"] == "finished")

    def close(self):
        for socket in self.sockets:
            socket.close()
        self.http.close()


def _ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def error_code(response):
    assert response.status_code >= 400, response.text
    return response.json()["error"]["code"]


def friend_game(host, guest, **options):
    """Both players' sockets on a game that the host starts."""
    game_id = host.create("friend", seat=0, **options)["id"]
    guest.join(game_id)
    return host.open(game_id), guest.open(game_id)


def raw_handshake(path):
    """For a test that writes a socket's bytes itself."""
    return (
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    ).encode()


def submit(client, path, **form):
    """Posts a page's form as a protocol client of a real server."""
    form["csrfmiddlewaretoken"] = client.http.cookies["csrftoken"]
    response = client.http.post(client.url + path, form, allow_redirects=False, timeout=20)
    assert response.status_code == 302, response.text
    return client


def sign_up(client, name):
    return submit(client, "/signup", username=name, password1=PASSWORD, password2=PASSWORD)


def log_in(client, name):
    return submit(client, "/login", login=name, password=PASSWORD)
