"""What a member is sent: hidden names and standings, the list of games, and the door."""

import json

import pytest

from tests.events.classroom import Classroom, code_of, ok, started
from tests.support.people import Person

pytestmark = pytest.mark.django_db

NAMES = ("Adaeze", "Bogdan", "Cyrano", "Dimitra")


def games_for(room, person, **query):
    return room.pupils.get(person, person).get(f"/api/events/{room.code}/games", query)


@pytest.mark.parametrize("kind", ["class", "arena"])
@pytest.mark.parametrize("switch", ["hides_names", "hides_standings"])
def test_what_is_hidden_reaches_only_the_hosts(kind, switch):
    room = started(*NAMES, kind=kind)
    own = room.game("Adaeze")
    stranger = next(name for name in NAMES if name not in json.dumps(own))
    foreign, ada = room.game(stranger)["id"], room.pupils["Adaeze"]
    room.lose(stranger)
    paths = [f"/api/events/{room.code}{end}" for end in ("", "/games")] + [f"/j/{room.code}"]
    paths += [f"/j/{room.code}/results" if kind == "arena" else f"/api/games/{foreign}"]

    def sent():
        return [ada.get(path).content.decode() for path in paths]

    assert all(stranger in text for text in sent())
    room.control("set", **{switch: True})
    assert not any(stranger in text or foreign in text for text in sent())
    assert [each["id"] for each in ok(games_for(room, "Adaeze"))["games"]] == [own["id"]]
    assert ok(ada.get(f"/api/games/{own['id']}"))["status"] == "playing"
    assert set(room.scores()) == set(NAMES)
    assert len(ok(games_for(room, room.host))["games"]) == 2

    rows = {each["name"]: each["rank"] for each in room.state("Adaeze")["members"]}
    if switch == "hides_standings":
        assert rows == {"Adaeze": None}
    else:
        assert set(rows) == {"Adaeze", "Player 2", "Player 3", "Player 4"}


def test_games_come_newest_first_and_a_class_keeps_them_to_itself(monkeypatch):
    monkeypatch.setattr("game.play.queries.games.GAMES_PER_PAGE", 2)
    room, games = started("Ada", "Bo"), []
    for _ in range(3):
        games.append(room.game("Ada")["id"])
        room.lose("Ada"), room.ready(), room.pair()
    games.append(room.game("Ada")["id"])
    pages = [ok(games_for(room, "Bo", page=page)) for page in (1, 2, 3)]
    assert [each["id"] for page in pages for each in page["games"]] == games[::-1]
    assert {page["pages"] for page in pages} == {2}
    assert code_of(games_for(room, Person())) == "not_allowed"
    room.control("remove", "Bo")
    assert code_of(games_for(room, "Bo")) == "not_allowed"


def test_an_outsider_learns_that_the_door_is_locked():
    room = Classroom()
    assert "locked" not in room.state(Person())
    room.control("set", locked=True)
    assert room.state(Person())["locked"]


def test_only_the_asker_takes_a_request_back():
    room, asker = Classroom("Ada"), Person()
    path = f"/api/events/{room.code}/reclaim"
    ok(room.post(asker, "reclaim", name="Ada"))
    ok(Person().delete(path)), ok(room.pupils["Ada"].delete(path))
    assert len(room.state()["requests"]) == 1
    for _ in range(2):
        assert "you" not in ok(asker.delete(path))
    assert ok(asker.get("/api/me"))["name"] != "Ada"
    assert not room.control("approve", "Ada")["requests"]
    assert room.state("Ada")["you"]["member"]
