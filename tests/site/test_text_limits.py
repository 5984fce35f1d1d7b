"""No long text reaches the work that grows with the square of its length."""

import json
import unicodedata

import pytest

from tests.support.client import PASSWORD
from tests.support.people import Person, form_errors, new_moderator

pytestmark = pytest.mark.django_db

PILED = "q" + "\u0301" * 1_200 + "\u0323" * 1_200


@pytest.fixture(autouse=True)
def _nothing_long_is_composed(monkeypatch):
    def normalize(form, text, real=unicodedata.normalize):
        assert len(text) < 1_000
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/login", "login"),
        ("/signup", "username"),
        ("/account", "name"),
        ("/account/reset", "email"),
    ],
)
def test_a_form_says_that_its_text_is_too_long(path, field):
    page = Person().post(path, {"password": PASSWORD, "password1": PASSWORD, field: PILED})
    assert page.status_code == 400 and "too long" in page.text


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("me/name", {"name": PILED}, "bad_name"),
        ("me/name", {"name": PILED[:1_001]}, "bad_name"),
        ("events", {"kind": "class", "name": PILED}, "bad_name"),
        ("games", {"mode": "friend", "opponent": PILED}, "bad_name"),
        ("tokens", {"label": [{"deep": [PILED]}]}, "bad_request"),
    ],
)
@pytest.mark.parametrize("sent_as", ["application/json", "text/plain"])
def test_the_api_refuses_it_with_the_fields_usual_code(path, body, code, sent_as):
    error = Person().post(f"/api/{path}", json.dumps(body), content_type=sent_as).json()["error"]
    assert error["code"] == code and "too long" in error["message"]


def test_a_query_is_measured_too():
    assert Person().get("/api/analysis", {"moves": PILED}).status_code == 400
    assert "too long" in Person().get("/hall-of-fame", {"q": PILED}).text


def test_what_people_really_type_gets_through_to_its_own_field():
    longest = unicodedata.normalize("NFD", "ệ" * 40)
    assert Person().api("me/name", name=f"  {longest}\n").json()["name"] == "ệ" * 40
    assert "at most 40" in form_errors(Person().try_sign_up("a" * 200))
    form = {"place": "about", "text": "Welcome!\r\n" * 500}
    assert new_moderator().post("/admin/texts", form).status_code == 302
