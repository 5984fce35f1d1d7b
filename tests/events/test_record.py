"""A finished event as outsiders meet it: its page, its preview and its spreadsheets."""

import csv
import io

import pytest

from tests.events.classroom import code_of, started
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def sheet(person, room, name):
    response = person.get(f"/api/events/{room.code}/{name}.csv")
    assert response.status_code == 200, response.content
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def played(kind):
    room = started("Ada", "=Bo", kind=kind)
    room.draw("Ada", [0, 1], [2, 3])
    room.lose("=Bo")
    return room


def test_anyone_may_download_an_arena_once_it_has_ended():
    room, outsider = played("arena"), Person()
    for name in ("results", "games"):
        assert code_of(outsider.get(f"/api/events/{room.code}/{name}.csv")) == "not_allowed"
    room.control("end")

    assert [(row["rank"], row["name"]) for row in sheet(outsider, room, "results")] == [
        ("1", "Ada"),
        ("2", "'=Bo"),
    ]
    [game] = sheet(outsider, room, "games")
    assert game[game["winner"]] == "Ada" and {game["first"], game["second"]} == {"Ada", "'=Bo"}
    assert (game["reason"], game["lines"], game["colours"]) == ("resigned", "AB CD", "0 1")


def test_a_class_is_never_published():
    room = played("class")
    room.control("end")
    for person in (Person(), room.pupils["Ada"]):
        for name in ("results", "games"):
            assert code_of(person.get(f"/api/events/{room.code}/{name}.csv")) == "not_allowed"
    assert len(sheet(room.host, room, "games")) == 1


def test_a_download_keeps_what_the_host_has_hidden():
    room, outsider = played("arena"), Person()
    room.control("set", hides_names=True)
    room.control("end")
    assert [row["name"] for row in sheet(outsider, room, "results")] == ["Player 1", "Player 2"]
    assert sheet(outsider, room, "games") == []
