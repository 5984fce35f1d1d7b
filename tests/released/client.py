"""A bot written from the protocol of commit 5e0f51d. It is frozen: mend the server, not this."""

import json
from contextlib import ExitStack

import requests
from websockets.sync.client import connect

PASSWORD = "triangles-beware"
DOTS = {"classic": 6, "two-lines": 6, "three-players": 17, "shared-colours": 17, "big": 18}
WAIT_SECONDS = 30


def known_part(answer, released):
    """`answer` without the fields that were added since `released`, which a client ignores."""
    if isinstance(answer, dict) and isinstance(released, dict):
        return {key: known_part(answer[key], released[key]) for key in released if key in answer}
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return list(map(known_part, answer, released))
    return answer


def assert_has(answer, **fields):
    assert known_part(answer, fields) == fields


class Visitor(ExitStack):
    """One browser's cookies. Leaving it closes its sockets."""

    def __init__(self, url, login=None):
        super().__init__()
        self.url = url
        self._http = self.enter_context(requests.Session())
        self._http.trust_env = False
        self._http.get(url, timeout=WAIT_SECONDS)
        if login:
            self._http.cookies.set("sixdots", login, domain="127.0.0.1")

    @property
    def login(self):
        return self._http.cookies.get("sixdots")

    def request(self, method, path, **options):
        options.setdefault("headers", {"X-CSRFToken": self._http.cookies["csrftoken"]})
        return self._http.request(method, self.url + path, timeout=WAIT_SECONDS, **options)

    def _succeed(self, method, path, **options):
        response = self.request(method, path, **options)
        assert response.status_code == 200, (path, response.text)
        return response

    def page(self, path):
        return self._succeed("GET", path).text

    def get(self, path, **query):
        return self._succeed("GET", path, params=query).json()

    def post(self, path, **body):
        return self._succeed("POST", path, json=body).json()

    def refusal(self, method, path, **body):
        response = self.request(method, path, json=body or None)
        error = response.json()["error"]
        assert error["message"]
        return response.status_code, error["code"]

    def submit(self, path, **form):
        response = self.request("POST", path, data=form, allow_redirects=False)
        assert response.status_code == 302, (path, response.text)

    def sign_up(self, name, **more):
        self.submit("/signup", username=name, password1=PASSWORD, password2=PASSWORD, **more)
        return self

    def connect(self, path, origin=None):
        return self.enter_context(
            connect(
                self.url.replace("http", "ws", 1) + path,
                origin=origin or self.url,
                additional_headers={"Cookie": f"sixdots={self.login or ''}"},
                proxy=None,
                max_queue=None,
                close_timeout=1,
            )
        )

    def open(self, game_id):
        return Tab(self.connect(f"/ws/games/{game_id}"))

    def start(self, mode, *guests, **options):
        """A new game's tabs: this visitor's, then each guest's."""
        game_id = self.post("/api/games", mode=mode, **options)["id"]
        for guest in guests:
            guest.post(f"/api/games/{game_id}/join")
        return [visitor.open(game_id) for visitor in (self, *guests)]


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.state = None
        self.hear("state")

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def hear(self, type):
        while True:
            message = json.loads(self.socket.recv(WAIT_SECONDS))
            if message["type"] == "state":
                self.state = message
            if message["type"] == type:
                return message
            assert message["type"] != "error", message

    def until(self, fits):
        while not fits(self.state):
            self.hear("state")
        return self.state

    def change(self, type, **fields):
        """Sends a message that changes the game, and returns the state that follows."""
        self.send("ping")
        revision = self.hear("pong")["revision"]
        self.send(type, **fields)
        return self.until(lambda state: state["revision"] > revision)

    def refusal(self, type, **fields):
        self.send(type, **fields)
        error = self.hear("error")
        assert error["message"]
        return error["code"]


def losing_move(state):
    """A poison line, or else the free line among the fewest dots, so that games are short."""
    colour = 0 if state["variant"] == "shared-colours" else state["turn"]
    drawn = [move[:2] for move in state["moves"]]
    free = [[a, b] for b in range(DOTS[state["variant"]]) for a in range(b) if [a, b] not in drawn]
    line = (state["poison"][colour] or free)[0]
    return {"line": line, "colour": colour}


def play(tabs, lines=None, choose=losing_move):
    """To the end, or until `lines` are drawn and a person is to move. Returns the state."""
    state = max((tab.state for tab in tabs), key=lambda state: state["revision"])
    while True:
        for tab in tabs:
            tab.until(lambda shown, state=state: shown["revision"] >= state["revision"])
        if state["status"] != "playing":
            return state
        mover = next((tab for tab in tabs if state["turn"] in tab.state["your_seats"]), None)
        if mover is None:
            state = tabs[0].until(lambda shown, state=state: shown["revision"] > state["revision"])
        elif lines is not None and len(state["moves"]) >= lines:
            return state
        else:
            state = mover.change("move", ply=len(state["moves"]), **choose(state))


def build_streak(player, wins):
    """The tab of a streak's next game. A stranger asks for the analysis, as the player may not."""
    with Visitor(player.url) as stranger:

        def best_move(state):
            moves = ",".join(f"{a}-{b}" for a, b, _ in state["moves"])
            rows = stranger.get("/api/analysis", moves=moves)["lines"]
            return {"line": max(rows, key=lambda row: (row["wins"], row["ends_in"]))["line"]}

        while True:
            [tab] = player.start("streak")
            if tab.state["streak"] >= wins:
                return tab
            play([tab], choose=best_move)


def end_streak(player, wins):
    """The id of the lost game."""
    return build_streak(player, wins).change("resign")["id"]
