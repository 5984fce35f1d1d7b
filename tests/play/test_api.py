import pytest

from game.sim.solver import solver_for
from game.sim.variants import CLASSIC, VARIANTS
from tests.support.client import error_code, position_of


def test_no_get_makes_a_player_and_the_first_post_does(visit, server):
    game_id = visit().create("friend")["id"]
    visitor = visit()
    (before,) = server.sql("SELECT count(*) FROM game_player")
    for path in ("/", f"/g/{game_id}", f"/api/games/{game_id}", "/friend", "/games"):
        assert visitor.get(path).status_code == 200
    assert set(visitor.http.cookies.keys()) == {"csrftoken"}
    assert server.sql("SELECT count(*) FROM game_player") == [before]
    assert visitor.state(game_id)["status"] == "waiting"

    cookie = visitor.post("/api/games", {"mode": "local"}).headers["Set-Cookie"]
    assert "Max-Age=31536000" in cookie
    assert "HttpOnly" in cookie


def test_using_the_cookie_renews_it(visit, server):
    player = visit()
    player.create("local")
    login = player.http.cookies["sixdots"]
    expiry = "SELECT expire_date FROM game_login WHERE session_key = %s"
    (first,) = server.sql(expiry, login)
    soon = f"{str(first[0])[:4]}-01-01 00:00:00"
    server.sql("UPDATE game_login SET expire_date = %s WHERE session_key = %s", soon, login)
    assert "sixdots" in player.get("/").cookies
    assert server.sql(expiry, login)[0] >= first


def test_a_post_needs_the_csrf_token(visit, server):
    response = visit().http.post(f"{server.url}/api/games", json={"mode": "streak"})
    assert (response.status_code, error_code(response)) == (403, "csrf")


def test_the_defaults(visit):
    player = visit()
    games = [player.create("practice") for _ in range(30)]
    assert {(game["variant"], game["level"], game["clock"]) for game in games} == {
        ("classic", "medium", None)
    }
    assert {game["your_seats"][0] for game in games} == {0, 1}


def test_two_lines_seats_the_person_second_and_the_ai_opens_at_once(visit):
    state = visit().create("practice", variant="two-lines")
    assert (state["your_seats"], state["turn"], len(state["moves"])) == ([1], 1, 2)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_pass_and_play_holds_every_seat(visit, variant):
    state = visit().create("local", variant=variant.id)
    assert state["your_seats"] == list(range(variant.seats))
    assert state["poison"] == [[]] * variant.colours


@pytest.mark.parametrize(
    "body",
    [
        {"mode": "tournament"},
        {"variant": "classic"},
        {"mode": "practice", "variant": "huge"},
        {"mode": "practice", "level": "insane"},
        {"mode": "practice", "seat": 2},
        {"mode": "practice", "seat": True},
        {"mode": "practice", "clock": {"seconds": 60}},
        {"mode": "practice", "moves": [[0, 1], [1, 0]]},
        {"mode": "practice", "moves": [[0, 1], [3, 4], [1, 2], [4, 5], [0, 2]]},
        {"mode": "streak", "variant": "big"},
        {"mode": "streak", "seat": 1},
        {"mode": "streak", "moves": [[0, 1]]},
        {"mode": "friend", "clock": {"seconds": 4}},
        {"mode": "friend", "clock": {"seconds": 3601}},
        {"mode": "friend", "clock": {"seconds": 60, "increment": -1}},
        {"mode": "friend", "ai_seats": [1]},
        {"mode": "local", "variant": "three-players", "seat": 0, "ai_seats": [0]},
        ["mode"],
    ],
    ids=str,
)
def test_a_bad_request_is_refused_and_makes_no_player(visit, body):
    visitor = visit()
    response = visitor.post("/api/games", body)
    assert (response.status_code, error_code(response)) == (400, "bad_request")
    assert "sixdots" not in visitor.http.cookies


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("POST", "/api/games", b"{not json", 400, "bad_request"),
        ("POST", "/api/games", b"\xff\xfe\x00", 400, "bad_request"),
        ("POST", "/api/games", b"[" * 50_000, 400, "bad_request"),
        ("POST", "/api/games", b" " * 70_000, 413, "too_large"),
        ("GET", "/api/games/AAAAAAAAAAAA", None, 404, "not_found"),
        ("GET", "/api/games/%00", None, 404, "not_found"),
        ("GET", "/api/nothing", None, 404, "not_found"),
        ("DELETE", "/api/games", None, 405, "bad_method"),
    ],
    ids=range(8),
)
def test_every_refusal_has_the_same_shape(visit, server, method, path, body, status, code):
    http = visit().http
    headers = {"X-CSRFToken": http.cookies["csrftoken"]}
    response = http.request(method, server.url + path, data=body, headers=headers)
    assert (response.status_code, error_code(response)) == (status, code)
    assert response.json()["error"]["message"].endswith(".")


def test_a_hint_is_the_quickest_win(visit):
    player = visit()
    state = player.create("practice", seat=1, moves=[[0, 1], [2, 3], [0, 2]])
    hint = player.get(f"/api/games/{state['id']}/hint").json()
    verdicts = solver_for(CLASSIC).analyse(position_of(state))
    quickest = min(verdict for verdict in verdicts.values() if verdict.wins)
    assert (hint["wins"], verdicts[tuple(hint["line"])]) == (True, quickest)


def test_a_hint_on_a_large_board_is_a_safe_move(visit):
    player = visit()
    state = player.create(
        "practice", variant="shared-colours", seat=0, moves=[[0, 1, 0], [1, 2, 0]]
    )
    hint = player.get(f"/api/games/{state['id']}/hint").json()
    assert (*hint["line"], hint["colour"]) in position_of(state).safe_moves()


def test_hints_are_only_for_ones_own_practice_game(visit):
    player, other = visit(), visit()
    for mode in ("streak", "friend", "local"):
        assert (
            error_code(player.get(f"/api/games/{player.create(mode)['id']}/hint")) == "not_allowed"
        )
    assert (
        error_code(other.get(f"/api/games/{player.create('practice')['id']}/hint")) == "not_seated"
    )
