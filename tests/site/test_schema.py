"""Schemathesis, over every route that /api/openapi.json describes."""

import jsonschema_rs
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, status_code_conformance

from game.site.api import api

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance]
ROUTES = [
    (path, method)
    for path, methods in api.get_openapi_schema(path_prefix="/api/")["paths"].items()
    for method in methods
]


def check_body(document, path, method, response):
    """Schemathesis's own check of bodies cannot read some of our tuples' `prefixItems`."""
    answer = document["paths"][path][method]["responses"][str(response.status_code)]
    shape = answer["content"]["application/json"]["schema"]
    validator = jsonschema_rs.Draft202012Validator({**shape, "components": document["components"]})
    validator.validate(response.json())


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_any_request_gets_a_documented_answer(server, visit, path, method):
    player = visit()
    published = player.get("/api/openapi.json")
    operation = schemathesis.openapi.from_dict(published.json())[path][method]
    finished = player.end_streak(1)["id"]
    games = [finished, *(player.create(mode)["id"] for mode in ("practice", "friend"))]
    fitting = operation.as_strategy()
    unfitting = operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)
    document, statuses = published.json(), set()

    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(fitting | unfitting, st.sampled_from([None, *games]))
    def ask(case, real_game):
        # Made-up ids would never get past the look-up.
        if real_game and "game_id" in (case.path_parameters or {}):
            case.path_parameters["game_id"] = real_game
        if real_game and isinstance(case.body, dict) and "game" in case.body:
            case.body["game"] = real_game
        headers = {"X-CSRFToken": player.http.cookies["csrftoken"]}
        response = case.call(base_url=server.url, session=player.http, headers=headers)
        case.validate_response(response, checks=CHECKS)
        check_body(document, path, method, response)
        statuses.add(response.status_code)

    ask()
    assert statuses - {403}, "Nothing got past the CSRF check"
