import pytest

from tests.events.classroom import Classroom, code_of, ok
from tests.lobby.seeking import make_bot

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("kind", ["class", "arena"])
def test_a_bot_stays_out_unless_it_is_admitted(ada, bo, kind):
    event = Classroom("Cy", kind=kind)
    ok(event.post(bo, "join", name="Bo"))
    for route in ("join", "reclaim"):
        assert code_of(event.post(make_bot(ada), route, name="Cy")) == "not_allowed"
    make_bot(bo)
    event.control("start")
    assert event.pair("Cy", bo) == []


def test_an_admitted_bot_plays_under_its_badge(ada):
    assert code_of(ada.api("events", kind="class", bots=True)) == "bad_request"
    arena = Classroom("Cy", kind="arena", bots=True)
    ok(arena.post(make_bot(ada), "join", name="Not a machine"))
    arena.control("start")
    arena.pair("Cy", ada)
    for listed in (arena.state()["members"], arena.game("Cy")["seats"]):
        assert {each["name"]: each["bot"] for each in listed} == {
            "Cy": False,
            "Not a machine": True,
        }
