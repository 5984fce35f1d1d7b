"""Every route that /api/openapi.json describes, on both databases.

Each gets requests that Schemathesis makes to fit, and awkward values in one field at a time.
"""

import json
import re
import sys
from collections import Counter
from functools import cache, cached_property, partial
from urllib.parse import quote

import jsonschema_rs
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import BaseModel
from typing_extensions import is_typeddict

from game.learn.days import today
from game.site.api import api
from tests.events.classroom import FIVE_DOTS
from tests.learn.games import SWINGS, moves_of, resign
from tests.support.awkward import EXHAUSTIVE, helping, json_helping
from tests.support.client import sign_up
from tests.support.server import Server
from tests.support.services import postgres_programs

# Making up a request costs far more than answering it, so each one goes to both databases.
pytestmark = pytest.mark.not_repeated

DOCUMENT = json.loads(json.dumps(api.get_openapi_schema(path_prefix="/api/")))
ROUTES = [(path, method) for path, methods in DOCUMENT["paths"].items() for method in methods]
REAL = object()
"""Stands for the id of something that the asker has."""
ACCEPTED = {
    "post /api/events": {"body": {"kind": "arena"}},
    "post /api/events/{code}/choose": {"body": {"starts": True}},
    "post /api/events/{code}/control": {"body": {"do": "start"}},
    "post /api/events/{code}/finished": {"body": FIVE_DOTS},
    "post /api/events/{code}/join": {"body": {"name": "Ada"}},
    "post /api/events/{code}/ready": {"body": {"ready": True}},
    "post /api/events/{code}/reclaim": {"body": {"name": "Ada"}},
    "post /api/blocks": {"body": {"game": REAL, "seat": 1}},
    "post /api/cards": {"body": {"card": REAL}},
    "post /api/groups": {"body": {"name": "7B", "pupils": "Ada"}},
    "post /api/groups/{group_id}/tasks": {"body": {"kind": "win", "due": "2027-01-15"}},
    "post /api/events/{code}/tasks": {"body": {"kind": "question", "question": "Why?"}},
    "post /api/tasks/{task_id}/answer": {"body": {"answer": "Pigeons"}},
    "post /api/tasks/{task_id}/due": {"body": {"due": "2027-01-15"}},
    "post /api/me/challenges": {"body": {"challenges": True}},
    "post /api/seeks": {"body": {"variant": "shared-colours"}},
    "post /api/games": {"body": {"mode": "local"}},
    "post /api/games/{game_id}/messages": {"body": {"type": "ping"}},
    "post /api/hall-of-fame": {"body": {"game": REAL, "name": "Ada"}},
    "post /api/me/name": {"body": {"name": "Ada"}},
    "post /api/poll": {"body": {"topics": ["me"], "seen": {}}},
    "post /api/progress/board": {"body": {"board": "5-avoid-star", "guess": "draw"}},
    "post /api/progress/carry-over": {"body": {"solved": 1}},
    "post /api/progress/course": {"body": {"chapter": "coach", "solution": SWINGS}},
    "post /api/progress/daily": {"body": {"date": str(today())}},
    "post /api/progress/missed": {"body": {"key": REAL}},
    "post /api/progress/run": {"body": {"grade": "easy", "number": 1}},
    "post /api/reports": {"body": {"game": REAL, "seat": 1}},
    "post /api/sitting": {"body": {}},
    "post /api/tokens": {"body": {"label": "Bot"}},
    "get /api/colouring": {"query": {"colours": "01-" * 5}},
    "get /api/course/check": {"query": {"chapter": "poison", "number": 2}},
    "get /api/course/rules": {"query": {"moves": "AB"}},
    "get /api/course/step": {"query": {"chapter": "poison", "number": 1}},
    "get /api/puzzles/reply": {"query": {"moves": "AB"}},
    "get /api/puzzles/run": {"query": {"grade": "easy", "number": 1}},
}
"""A request that succeeds, for each route that needs a body or a query."""
FOR_TOURNAMENTS = ("/choose", "/withdraw")
FOR_ACCOUNTS = ("/api/tokens", "/api/me/bot", "/api/groups", "/api/cards", "/api/tasks")


@pytest.fixture(scope="module")
def postgres_servers(request, tmp_path_factory, push_service):
    if not postgres_programs():
        yield []
        return
    url = request.getfixturevalue("postgres").new_database()
    variables = {"DATABASE_URL": url, "SIXDOTS_PUSH_ORIGINS": push_service.origin}
    server = Server(tmp_path_factory.mktemp("schema"), **variables).share_search_cache()
    yield [server.start()]
    server.stop()
    assert "Traceback" not in server.log, server.log


class Asker:
    """A player with real games and a real class: made-up ids would never get past the look-up."""

    GAMES = 4

    def __init__(self, player, new_friend):
        self.player, self._new_friend = player, new_friend
        self.statuses = set()

    @cached_property
    def games(self):
        return [
            self.player.end_streak(1)["id"],
            self.player.create("practice")["id"],
            self.player.create("friend")["id"],
            self._new_friend().join(self.player.create("friend", seat=0)["id"])["id"],
        ]

    @cached_property
    def code(self):
        """Of a class in which the player is both host and member."""
        code = self.player.post("/api/events", {"kind": "class"}).json()["code"]
        assert self.player.post(f"/api/events/{code}/join", {"name": "Ada"}).ok
        return code

    @cached_property
    def tournament(self):
        """The code of one under way, in which the player is the host and the top seed."""
        body = {"kind": "tournament", "format": "knock-out", "seeding": "host"}
        code = self.player.post("/api/events", {**body, "clock": {"days": 1}}).json()["code"]
        for name, player in (("Ada", self.player), ("Bo", self._new_friend())):
            assert player.post(f"/api/events/{code}/join", {"name": name}).ok
        assert self.player.post(f"/api/events/{code}/control", {"do": "start"}).ok
        return code

    @cached_property
    def group(self):
        return self.player.post("/api/groups", {"name": "7B", "pupils": "Ada"}).json()

    @cached_property
    def tasks(self):
        """The ids of a piece of homework, and of a question that the player is asked."""
        body = {"kind": "question", "question": "Why?", "due": "2027-01-15"}
        owners = (f"groups/{self.group['id']}", f"events/{self.code}")
        return [self.player.post(f"/api/{each}/tasks", body).json()["id"] for each in owners]

    @cached_property
    def missed_win(self):
        game = self.player.create("practice", seat=0, moves=moves_of(SWINGS)[:8])
        return f"{resign(self.player.open(game['id']))['id']}/9"

    def ask(self, method, path, request, game_number):
        takes_either = path.endswith("/control")
        in_tournament = game_number % 2 if takes_either else path.endswith(FOR_TOURNAMENTS)
        makers = {
            "board_id": lambda: "5-make-triangle",
            "game_id": lambda: self.games[game_number],
            "game": lambda: self.games[game_number],
            "code": lambda: self.tournament if in_tournament else self.code,
            "group_id": lambda: self.group["id"],
            "pupil_id": lambda: self.group["pupils"][0]["id"],
            "card": lambda: self.group["pupils"][0]["card"],
            "task_id": lambda: self.tasks[path.endswith("/answer")],
            "key": lambda: self.missed_win,
            "token_id": lambda: self.player.post("/api/tokens", {"label": "Bot"}).json()["id"],
        }

        def filled(fields):
            return {
                name: makers.get(name, lambda: 1)() if value is REAL else value
                for name, value in fields.items()
            }

        parts = {name: quote(str(part), safe="") for name, part in filled(request["path"]).items()}
        body, http = request.get("body"), self.player.http
        response = http.request(
            method,
            self.player.url + path.format(**parts),
            params=request.get("query"),
            json=filled(body) if isinstance(body, dict) else body,
            headers={"X-CSRFToken": http.cookies["csrftoken"]},
            timeout=20,
        )
        self.statuses.add(response.status_code)
        return response


@cache
def validator_of(path, method, status):
    """A status that the document does not list fails here."""
    answer = DOCUMENT["paths"][path][method]["responses"][str(status)]
    shape = answer["content"]["application/json"]["schema"]
    return jsonschema_rs.Draft202012Validator({**shape, "components": DOCUMENT["components"]})


@pytest.fixture(scope="module")
def schema():
    schema = schemathesis.openapi.from_dict(DOCUMENT)
    # A made-up token would turn every answer into a 401.
    schema.config.generation.update(with_security_parameters=False)
    return schema


def fields_of(shape):
    if "$ref" in shape:
        return fields_of(DOCUMENT["components"]["schemas"][shape["$ref"].rpartition("/")[2]])
    choices = (*shape.get("oneOf", ()), *shape.get("anyOf", ()))
    return sorted({*shape.get("properties", ()), *(n for each in choices for n in fields_of(each))})


def awkward_requests(path, method, accepted):
    described = DOCUMENT["paths"][path][method]
    for parameter in described.get("parameters", ()):
        name, place = parameter["name"], parameter["in"]
        for value in helping(path + name, 3):
            if place == "query" or value.strip("."):
                yield {**accepted, place: {**accepted.get(place, {}), name: value}}
    for content in described.get("requestBody", {}).get("content", {}).values():
        for name in fields_of(content["schema"]):
            for value in json_helping(path + name, 3):
                yield {**accepted, "body": {**accepted.get("body", {}), name: value}}


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_any_request_gets_a_documented_answer(
    server, postgres_servers, push_service, visit, schema, path, method
):
    askers = [Asker(visit(each), partial(visit, each)) for each in (server, *postgres_servers)]
    for asker in askers if path.startswith(FOR_ACCOUNTS) else ():
        sign_up(asker.player, f"Asker {ROUTES.index((path, method))}")
    operation = schema[path][method]

    def ask(request, game_number):
        for asker in askers:
            response = asker.ask(method, path, request, game_number)
            assert response.status_code < 500, request
            if not (response.status_code == 200 and path.endswith(".csv")):
                assert response.headers["Content-Type"].startswith("application/json")
                validator_of(path, method, response.status_code).validate(response.json())

    ids = dict.fromkeys(re.findall(r"{(\w+)}", path), REAL)
    accepted = {"path": ids, **ACCEPTED.get(f"{method} {path}", {})}
    if (method, path) == ("post", "/api/push"):
        accepted["body"] = push_service.new_device().subscription
    for game_number in range(Asker.GAMES):
        ask(accepted, game_number)
    assert all(200 in asker.statuses for asker in askers), "Add a fitting request to ACCEPTED"

    for number, request in enumerate(awkward_requests(path, method, accepted)):
        ask(request, number % Asker.GAMES)

    @settings(max_examples=100 if EXHAUSTIVE else 12, suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(), st.integers(0, Asker.GAMES - 1))
    def ask_what_fits(case, game_number):
        request = {"path": ids, "query": case.query}
        if isinstance(case.body, dict):
            real = {"game": REAL} if "game" in case.body else {}
            request["body"] = {**case.body, **real}
        ask(request, game_number)

    if operation.body or operation.query:
        ask_what_fits()


def test_no_two_shapes_share_a_name():
    """The document keeps one shape for each name, and would describe the other wrongly."""
    shapes = {
        shape
        for name, module in list(sys.modules.items())
        if name.startswith("game.")
        for shape in vars(module).values()
        if is_typeddict(shape) or (isinstance(shape, type) and BaseModel in shape.__mro__)
    }
    names = Counter(shape.__name__ for shape in shapes)
    described = DOCUMENT["components"]["schemas"]
    assert "State" in names and not [name for name in described if names[name] > 1]
