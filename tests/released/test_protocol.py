"""The routes and messages of the released commit, used as its documentation describes them."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.released.checkout import UNDER_TEST
from tests.released.client import PASSWORD, WAIT_SECONDS, assert_has, end_streak, play

PAGES = """/ /friend /practice /pass-and-play /games /hall-of-fame /profile /account /signup /login
/account/data /account/delete /account/reset /account/reset/sent /learn /learn/how-to-play
/learn/lesson /learn/analysis?variant=two-lines&moves=AB-CD-AC&ply=2 /learn/daily /learn/puzzles
/learn/no-draw /learn/sheets?board=17 /healthz /manifest.webmanifest /favicon.ico /robots.txt
/api/openapi.json"""
OPEN_SEAT = {"kind": "open", "clock_ms": None, "account": False}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = UNDER_TEST.server(tmp_path_factory.mktemp("released")).start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


def test_every_page_answers(visitor):
    player = visitor()
    for path in ("/", "/api/hall-of-fame", "/learn"):
        player.page(path)
    assert player.login is None
    game_id = play(player.start("local"))["id"]
    for path in (*PAGES.split(), *(f"/g/{game_id}{end}" for end in ("", "/review", "/qr.svg"))):
        player.page(path)
    unfinished = player.post("/api/games", mode="local")["id"]
    assert player.request("GET", f"/g/{unfinished}/review").status_code == 409


def test_a_state_has_every_field(visitor):
    player = visitor()
    name = player.post("/api/me")["name"]
    [tab] = player.start("streak")
    seat = {"clock_ms": None, "account": False}
    assert_has(
        tab.state,
        **dict.fromkeys(("level", "clock", "result", "aborted", "next")),
        **{"type": "state", "mode": "streak", "variant": "classic", "status": "playing"},
        seats=[{**seat, "name": name, "kind": "human"}, {**seat, "name": "AI", "kind": "ai"}],
        **{"revision": 0, "your_seats": [0], "host": 0, "turn": 0, "moves": [], "rematch": []},
        **{"poison": [[], []], "streak": 0, "care": pytest.approx(0.1), "score": [0, 0]},
    )
    assert player.post("/api/games", mode="streak")["id"] == tab.state["id"]
    assert tab.change("move", ply=0, line=[1, 0])["moves"][0] == [0, 1, 0]
    assert len(tab.state["moves"]) == 2
    assert tab.refusal("rematch") == tab.refusal("undo", ply=2) == "not_allowed"


def test_a_friend_game_from_invitation_to_rematch(visitor):
    host, guest, watcher = visitor(), visitor(), visitor()
    [first] = host.start("friend", seat=0, clock={"seconds": 600, "increment": 3})
    game = f"/api/games/{first.state['id']}"
    assert_has(first.state, status="waiting", turn=None)
    assert_has(guest.post(f"{game}/join"), status="playing", your_seats=[1])
    assert guest.post(f"{game}/join")["your_seats"] == [1]
    assert watcher.refusal("POST", f"{game}/join") == (409, "full")
    second, watching = guest.open(first.state["id"]), watcher.open(first.state["id"])
    while (presence := watching.hear("presence"))["watching"] < 1 or not all(
        seat["online"] for seat in presence["seats"]
    ):
        pass
    assert_has(presence, seats=[{"online": True, "claim_in_ms": None}] * 2, watching=1)

    first.send("pick", dot=2)
    assert_has(second.hear("pick"), seat=0, dot=2)
    for phrase in ("hello", "good_luck", "nice_move", "oops", "thanks", "good_game"):
        second.send("say", phrase=phrase)
        assert_has(first.hear("say"), seat=1, phrase=phrase)
    assert watching.refusal("resign") == "not_seated"
    assert second.refusal("move", ply=0, line=[0, 1]) == "not_your_turn"
    assert first.refusal("move", ply=3, line=[0, 1]) == "stale_ply"
    assert first.refusal("move", ply=0, line=[0, 6]) == first.refusal("dance") == "bad_message"
    assert first.refusal("claim") == "not_allowed"

    moved = first.change("move", ply=0, line=[0, 1])
    assert_has(moved, clock={"seconds": 600, "increment": 3, "running": False})
    first.send("move", ply=0, line=[0, 1])
    assert_has(first.hear("state"), revision=moved["revision"])
    second.send("move", ply=1, line=[1, 0])
    assert_has(second.hear("error"), code="line_taken", about="move")
    assert second.change("move", ply=1, line=[3, 4])["clock"]["running"]
    assert first.refusal("abort") == "not_allowed"
    first.change("move", ply=2, line=[0, 2])
    assert second.change("move", ply=3, line=[3, 5])["poison"] == [[[1, 2]], [[4, 5]]]
    lost = first.change("move", ply=4, line=[1, 2])
    result = {"loser": 0, "reason": "closed", "dots": [0, 1, 2]}
    assert_has(lost, status="finished", turn=None, score=[0, 1], result=result)
    assert second.refusal("move", ply=5, line=[4, 5]) == "game_over"

    assert_has(first.change("rematch"), rematch=[0], next=None)
    rematch = guest.open(second.change("rematch")["next"])
    assert_has(rematch.state, your_seats=[0], score=[1, 0], moves=[])
    assert_has(rematch.change("resign"), result={"loser": 0, "reason": "resigned"}, score=[1, 1])


def test_seats_of_a_three_player_game(visitor):
    host, guest = visitor().start("friend", visitor(), variant="three-players", seat=0)
    assert_has(guest.change("abort"), status="waiting", seats=[{}, OPEN_SEAT, OPEN_SEAT])
    assert_has(host.change("seat_ai", seat=2), seats=[{}, OPEN_SEAT, {"kind": "ai"}])
    assert_has(host.change("abort"), status="aborted", aborted="called_off", result=None)


def test_practice_with_preset_lines_hints_and_undo(visitor):
    player = visitor()
    assert player.post("/api/games", mode="practice", variant="two-lines")["your_seats"] == [1]
    [tab] = player.start("practice", seat=1, level="hard", moves=[[0, 1], [2, 3, 1], [0, 2]])
    assert_has(tab.state, level="hard", moves=[[0, 1, 0], [2, 3, 1], [0, 2, 0]])
    hint = player.get(f"/api/games/{tab.state['id']}/hint")
    assert_has(hint, ply=3, colour=1, wins=True)
    tab.change("move", ply=3, line=hint["line"])
    assert len(tab.change("undo", ply=5)["moves"]) == 3
    assert tab.refusal("undo", ply=5) == "stale_ply"
    # With no `revision`, as this client knows none.
    assert len(tab.change("move", ply=3, line=hint["line"])["moves"]) == 5


def test_refusals(visitor):
    player = visitor()
    assert player.refusal("POST", "/api/games", mode="chess") == (400, "bad_request")
    assert player.refusal("POST", "/api/games", mode="x" * 70_000) == (413, "too_large")
    assert player.refusal("POST", "/api/me/name", name="Admin") == (400, "bad_name")
    assert player.refusal("GET", "/api/games/nothing") == (404, "not_found")
    assert player.refusal("PUT", "/api/games") == (405, "bad_method")
    no_token = player.request("POST", "/api/games", json={"mode": "local"}, headers={})
    assert (no_token.status_code, no_token.json()["error"]["code"]) == (403, "csrf")

    [tab] = player.start("streak")
    moves = ",".join(f"{a}-{b}" for a, b, _ in play([tab], 4)["moves"])
    error = player.request("GET", f"/api/analysis?moves={moves}").json()["error"]
    assert_has(error, code="fair_play", game=tab.state["id"], url=f"/g/{tab.state['id']}")
    for game_id, origin in ((tab.state["id"], "http://example.org"), ("a" * 12, None)):
        with pytest.raises(InvalidStatus, match="403"):
            player.connect(f"/ws/games/{game_id}", origin)
    tab.send("ping", padding="x" * 4096)
    with pytest.raises(ConnectionClosed):
        tab.hear("pong")


def test_the_hall_of_fame_and_its_socket(visitor):
    player, other = visitor(), visitor()
    socket = other.connect("/ws/hall-of-fame")
    socket.send('{"type": "ping"}')
    assert [json.loads(socket.recv(WAIT_SECONDS))["type"] for _ in range(2)] == ["pong", "pong"]
    game_id = end_streak(player, 1)
    streak = player.get(f"/api/games/{game_id}/streak")
    assert_has(streak, streak=1, rank=1, saved_url=None, fixed_name=None)
    entry = {"game": game_id, "name": "Grace Hopper"}
    assert other.refusal("POST", "/api/hall-of-fame", **entry) == (403, "not_owner")
    saved = player.post("/api/hall-of-fame", **entry)
    row = {"rank": 1, "name": "Grace Hopper", "streak": 1, "account": False}
    row |= {"url": f"/hall-of-fame/{game_id}", "saved_at": saved["saved_at"]}
    assert_has(saved, **row, held=False)
    assert json.loads(socket.recv(WAIT_SECONDS))["type"] == "changed"
    assert player.refusal("POST", "/api/hall-of-fame", **entry) == (409, "already_saved")
    board = player.get("/api/hall-of-fame", period="all", page=1, q="hop")
    assert_has(board, entries=[row], pages=1, yours=[row])
    for period in ("week", "day"):
        assert_has(other.get("/api/hall-of-fame", period=period), yours=[])
    assert_has(other.post("/api/reports", game=game_id, kind="cheating"), reported=True)
    entry["game"] = end_streak(player, 0)
    assert player.refusal("POST", "/api/hall-of-fame", **entry) == (409, "no_streak")


def test_an_account_from_sign_up_to_deletion(visitor, site):
    player = visitor()
    assert_has(player.post("/api/me/name", name=" Ada "), name="Ada", held=False)
    game_id = player.post("/api/games", mode="local")["id"]
    tab = player.sign_up("Ada").open(game_id)
    assert_has(tab.state, your_seats=[0, 1], seats=[{"account": True}] * 2)
    [(number,)] = site.sql("SELECT id FROM game_player WHERE name = 'Ada'")
    assert "Ada" in visitor().page(f"/players/{number}")
    player.submit("/account/email", email="ada@example.org", password=PASSWORD)
    assert player.get("/account/data")["account"]["email"] == "ada@example.org"
    player.submit("/logout")
    assert tab.refusal("move", ply=0, line=[0, 1]) == "not_seated"
    player.submit("/login", login="ada", password=PASSWORD)
    tab = player.open(game_id)
    player.submit("/account/delete", password=PASSWORD)
    with pytest.raises(ConnectionClosed) as closed:
        tab.hear("nothing")
    assert closed.value.rcvd.code == 4404


def test_the_learning_routes(visitor):
    reader = visitor()
    position = {"variant": "classic", "text": "AB DE AC DF", "turn": 0, "safe": [10, 10]}
    position |= {"poison": [[[1, 2]], [[4, 5]]], "loser": None, "closed": []}
    assert_has(reader.get("/api/position", moves="ab, de; A-C DF"), **position)
    analysis = reader.get("/api/analysis", variant="classic", moves="0-1,3-4,0-2,3-5")
    assert_has(analysis, **position, moves=[[0, 1, 0], [3, 4, 1], [0, 2, 0], [3, 5, 1]])
    [row] = [row for row in analysis["lines"] if row["line"] == [1, 2]]
    assert_has(row, wins=False, ends_in=1, poison_for=[0])
    bad = reader.request("GET", "/api/position?moves=AB-BA").json()["error"]
    assert_has(bad, code="bad_request", move=2)

    assert reader.get("/api/puzzles/daily").keys() >= {"grade", "date", "position"}
    puzzle = reader.get("/api/puzzles/run", grade="hard", number=3)
    assert_has(puzzle, grade="hard", date=None, position={"variant": "classic"})
    reply = reader.get("/api/puzzles/reply", moves="AB CD")
    assert_has(reply, wins=True, positions=[{"text": "AB CD"}, {"turn": 1}])
    colouring = reader.get("/api/colouring", colours="00---0" + "-" * 9)
    assert colouring.keys() >= {"triangles", "poison", "completed", "proofs"}
    assert (len(colouring["triangles"]), len(colouring["completed"])) == (1, 15)
    assert colouring["proofs"][0].keys() >= {"guest", "colour", "trio", "link", "triangle"}
