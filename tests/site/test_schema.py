"""Schemathesis, over every route that /api/openapi.json describes, on both databases."""

import re
from functools import cached_property

import jsonschema_rs
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, status_code_conformance

from game.learn.queries.progress import today
from game.site.api import api
from tests.learn.games import SWINGS, moves_of, resign
from tests.support.people import sign_up
from tests.support.server import Server
from tests.support.services import postgres_programs

# Making up a request costs far more than answering it, so each one goes to both databases.
pytestmark = pytest.mark.not_repeated

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance]
ROUTES = [
    (path, method)
    for path, methods in api.get_openapi_schema(path_prefix="/api/")["paths"].items()
    for method in methods
]
ACCEPTED = {
    "post /api/events": {"body": {"kind": "arena"}},
    "post /api/events/{code}/control": {"body": {"do": "start"}},
    "post /api/events/{code}/finished": {"body": {"activity": "lesson"}},
    "post /api/events/{code}/join": {"body": {"name": "Ada"}},
    "post /api/events/{code}/ready": {"body": {"ready": True}},
    "post /api/events/{code}/reclaim": {"body": {"name": "Ada"}},
    "post /api/blocks": {"body": {"game": "", "seat": 1}},
    "post /api/me/challenges": {"body": {"challenges": True}},
    "post /api/seeks": {"body": {"variant": "shared-colours"}},
    "post /api/games": {"body": {"mode": "local"}},
    "post /api/games/{game_id}/messages": {"body": {"type": "ping"}},
    "post /api/hall-of-fame": {"body": {"game": "", "name": "Ada"}},
    "post /api/me/name": {"body": {"name": "Ada"}},
    "post /api/poll": {"body": {"topics": ["me"], "seen": {}}},
    "post /api/progress/carry-over": {"body": {"solved": 1}},
    "post /api/progress/course": {"body": {"chapter": "coach", "solution": SWINGS}},
    "post /api/progress/daily": {"body": {"date": str(today())}},
    "post /api/progress/missed": {"body": {"key": ""}},
    "post /api/progress/run": {"body": {"grade": "easy", "number": 1}},
    "post /api/reports": {"body": {"game": "", "seat": 1}},
    "post /api/tokens": {"body": {"label": "Bot"}},
    "get /api/colouring": {"query": {"colours": "01-" * 5}},
    "get /api/course/check": {"query": {"chapter": "poison", "number": 2}},
    "get /api/course/rules": {"query": {"moves": "AB"}},
    "get /api/course/step": {"query": {"chapter": "poison", "number": 1}},
    "get /api/puzzles/reply": {"query": {"moves": "AB"}},
    "get /api/puzzles/run": {"query": {"grade": "easy", "number": 1}},
}
"""A request that succeeds, for each route that needs a body or a query."""
FOR_ACCOUNTS = ("/api/tokens", "/api/me/bot")


@pytest.fixture(scope="module")
def postgres_servers(request, tmp_path_factory):
    if not postgres_programs():
        yield []
        return
    url = request.getfixturevalue("postgres").new_database()
    server = Server(tmp_path_factory.mktemp("schema"), DATABASE_URL=url).share_search_cache()
    yield [server.start()]
    server.stop()
    assert "Traceback" not in server.log, server.log


class Asker:
    """A player with real games and a real class: made-up ids would never get past the look-up."""

    GAMES = 4

    def __init__(self, player, friend):
        self.player, self._friend = player, friend
        self.statuses = set()

    @cached_property
    def games(self):
        return [
            self.player.end_streak(1)["id"],
            self.player.create("practice")["id"],
            self.player.create("friend")["id"],
            self._friend.join(self.player.create("friend", seat=0)["id"])["id"],
        ]

    @cached_property
    def code(self):
        """Of a class in which the player is both host and member."""
        code = self.player.post("/api/events", {"kind": "class"}).json()["code"]
        assert self.player.post(f"/api/events/{code}/join", {"name": "Ada"}).ok
        return code

    @cached_property
    def missed_win(self):
        game = self.player.create("practice", seat=0, moves=moves_of(SWINGS)[:8])
        return f"{resign(self.player.open(game['id']))['id']}/9"

    def ask(self, case, game_number):
        """Without a `game_number`, the request keeps its made-up ids."""
        if game_number is not None:
            ids = case.path_parameters or {}
            if "game_id" in ids:
                ids["game_id"] = self.games[game_number]
            if "code" in ids:
                ids["code"] = self.code
            if "token_id" in ids:
                ids["token_id"] = self.player.post("/api/tokens", {"label": "Bot"}).json()["id"]
            if isinstance(case.body, dict) and "game" in case.body:
                case.body["game"] = self.games[game_number]
            if isinstance(case.body, dict) and case.path == "/api/progress/missed":
                case.body["key"] = self.missed_win
        http = self.player.http
        headers = {"X-CSRFToken": http.cookies["csrftoken"]}
        response = case.call(base_url=self.player.url, session=http, headers=headers)
        self.statuses.add(response.status_code)
        return response


def check_body(document, path, method, response):
    """Schemathesis's own check of bodies cannot read some of our tuples' `prefixItems`."""
    if response.status_code == 200 and path.endswith(".csv"):
        return
    answer = document["paths"][path][method]["responses"][str(response.status_code)]
    shape = answer["content"]["application/json"]["schema"]
    validator = jsonschema_rs.Draft202012Validator({**shape, "components": document["components"]})
    validator.validate(response.json())


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_any_request_gets_a_documented_answer(server, postgres_servers, visit, path, method):
    askers = [Asker(visit(each), visit(each)) for each in (server, *postgres_servers)]
    for asker in askers if path.startswith(FOR_ACCOUNTS) else ():
        sign_up(asker.player, f"Asker {ROUTES.index((path, method))}")
    document = askers[0].player.get("/api/openapi.json").json()
    schema = schemathesis.openapi.from_dict(document)
    # A made-up token would turn every answer into a 401.
    schema.config.generation.update(with_security_parameters=False)
    operation = schema[path][method]

    def ask(case, game_number):
        for asker in askers:
            response = asker.ask(case, game_number)
            case.validate_response(response, checks=CHECKS)
            check_body(document, path, method, response)

    accepted = ACCEPTED.get(f"{method} {path}", {})
    for game_number in range(Asker.GAMES):
        ids = dict.fromkeys(re.findall(r"{(\w+)}", path), "1")
        ask(operation.Case(path_parameters=ids, **accepted), game_number)
    assert all(200 in asker.statuses for asker in askers), "Add a fitting request to ACCEPTED"

    fitting = operation.as_strategy()
    unfitting = operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)
    any_request = given(fitting | unfitting, st.sampled_from([None, *range(Asker.GAMES)]))
    settings(max_examples=60, suppress_health_check=list(HealthCheck))(any_request(ask))()
