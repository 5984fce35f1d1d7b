"""What a programmer meets: the example bot, and refusals that say what is missing."""

import json
import os
import subprocess
import sys
import uuid
from contextlib import contextmanager

import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from game import limits
from tests.support.client import sign_up, worst_move
from tests.support.live import LiveSocket
from tests.support.people import Person
from tests.support.server import ROOT
from tests.support.services import wait_until


def new_bot(visit):
    """Its name, and its author's browser."""
    name = f"Robot {uuid.uuid4().int % 10**9}"
    author = sign_up(visit(), name)
    assert author.post("/api/me/bot").ok
    return name, author


def run_example(server, token, *code):
    settings = {"SIXDOTS_URL": server.url, "SIXDOTS_TOKEN": token, "no_proxy": "*"}
    command = [sys.executable, ROOT / "docs/example_bot.py", *code]
    return subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.PIPE, text=True)


def is_online(name, asker):
    listed = {"name": name, "rating": 1500, "house": False, "online": True}
    return listed in asker.get("/api/bots").json()["bots"]


@pytest.fixture
def example_bot(server, visit):
    name, author = new_bot(visit)
    token = author.post("/api/tokens", {"label": "example"}).json()["token"]
    with run_example(server, token) as process:
        yield name
        assert process.poll() is None
        process.terminate()


def test_an_authors_browser_does_not_put_a_bot_online(request, visit):
    name, author = new_bot(visit)
    LiveSocket(author, "me").topic("me")
    assert author.get("/api/games").ok and author.post("/api/poll", {"topics": ["me"]}).ok
    # Attendance is stored in order, so the author's would be there before this one's.
    running = request.getfixturevalue("example_bot")
    wait_until(lambda: is_online(running, author))
    assert not is_online(name, author)


def test_the_example_bot_says_why_it_was_refused(server):
    said = run_example(server, "wrong").communicate(timeout=60)[1]
    assert "That token is unknown or revoked" in said and "Traceback" not in said


@pytest.mark.not_repeated
def test_the_example_bot_comes_online_accepts_and_plays(example_bot, visit):
    person = visit()
    wait_until(lambda: is_online(example_bot, person))
    for variant, seat in (("classic", 0), ("two-lines", 1), ("shared-colours", 1)):
        game = person.create("friend", opponent=example_bot, variant=variant, seat=seat)
        socket = person.open(game["id"])
        socket.until(lambda state: state["status"] != "waiting")
        ended = socket.play_out(worst_move)
        assert ended["result"]["reason"] == "closed" and ended["seats"][1 - seat]["bot"]


@contextmanager
def two_example_bots_in(server, visit, **options):
    """Gives the host and the route of an event that has started. Both must stop at its end."""
    host = visit()
    body = {"bots": True, "variant": "4-avoid-path-one-pen", **options}
    code = host.post("/api/events", body).json()["code"]
    route = f"/api/events/{code}"
    tokens = [new_bot(visit)[1].post("/api/tokens", {"label": "a"}).json()["token"] for _ in "ab"]
    bots = [run_example(server, token, code.lower()) for token in tokens]
    try:
        wait_until(lambda: host.get(route).json()["count"] == 2, 60)
        assert host.post(f"{route}/control", {"do": "start"}).ok
        yield host, route
        assert [bot.wait(180) for bot in bots] == [0, 0]
    finally:
        for bot in bots:
            bot.kill(), bot.communicate()


@pytest.mark.not_repeated
def test_the_example_bot_plays_game_after_game_in_an_arena(server, visit):
    with two_example_bots_in(server, visit, kind="arena") as (host, route):
        wait_until(lambda: len(host.get(f"{route}/games").json()["games"]) > 1, 120)
        assert host.post(f"{route}/control", {"do": "end"}).ok


@pytest.mark.not_repeated
def test_the_example_bot_plays_a_knock_out_to_its_end(server, visit):
    with two_example_bots_in(server, visit, kind="tournament", format="knock-out") as (host, route):
        pass
    games = host.get(f"{route}/games").json()["games"]
    assert len(games) >= 2 and {game["result"]["reason"] for game in games} <= {"closed", "full"}
    assert len(host.get(route).json()["winners"]) == 1


def test_the_example_bot_says_that_a_code_is_wrong(server, visit):
    token = new_bot(visit)[1].post("/api/tokens", {"label": "a"}).json()["token"]
    said = run_example(server, token, "222222").communicate(timeout=60)[1]
    assert "Nothing has that code" in said and "Traceback" not in said


@pytest.mark.parametrize(
    ("path", "headers", "status", "code", "words"),
    [
        ("live", {}, 403, "not_allowed", "“Origin” header"),
        ("live", {"Authorization": "Bearer wrong"}, 401, "bad_token", "token"),
        ("games/AAAAAAAAAAAA", {"Origin": "{url}"}, 403, "not_found", "no such game"),
        ("lobby", {"Origin": "{url}"}, 403, "not_found", "/ws/live"),
    ],
)
def test_a_refused_handshake_says_why(server, path, headers, status, code, words):
    headers = {name: value.format(url=server.url) for name, value in headers.items()}
    address = f"ws{server.url.removeprefix('http')}/ws/{path}"
    with (
        pytest.raises(InvalidStatus) as refusal,
        connect(address, additional_headers=headers, proxy=None),
    ):
        pass
    error = json.loads(refusal.value.response.body)["error"]
    assert (refusal.value.response.status_code, error["code"]) == (status, code)
    assert words in error["message"]


def test_a_bare_post_is_told_of_both_ways_in(server):
    with requests.Session() as http:
        http.trust_env = False
        error = http.post(f"{server.url}/api/seeks", json={}).json()["error"]
    assert error["code"] == "csrf"
    assert "Bearer" in error["message"] and "X-CSRFToken" in error["message"]


def test_a_limit_names_itself_and_the_wait(db, limited, monkeypatch):
    monkeypatch.setattr(limits, "SEEKS_PER_PLAYER", limits.SEEKS_PER_PLAYER._replace(most=1))
    person = Person()
    error = [person.api("seeks") for _ in range(2)][-1].json()["error"]
    assert (error["code"], error["limit"], error["retry_after"]) == ("rate_limited", "seeks", 60)
