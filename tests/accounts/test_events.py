"""Classes and arenas in a merge, a deletion, the download and the staff site."""

import pytest

from game.models import Event, Ruling
from tests.events.classroom import Classroom, code_of
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db


def playing(kind="class"):
    room = Classroom(
        "Pupil Ada", "Pupil Bob", kind=kind, **({"minutes": 10} if kind == "arena" else {})
    )
    room.control("start"), room.pair()
    return room


def bring_into_an_account(person, name):
    Person().signed_up(name)
    assert "classes and arenas" in person.text(person.try_log_in(name).url)
    person.post("/account/bring", {"answer": "yes"})
    return Person().logged_in(name)


def test_a_host_and_a_member_keep_their_places_in_an_account():
    room = playing("arena")
    game = room.game("Pupil Ada")["id"]
    teacher = bring_into_an_account(room.host, "Teacher")
    ada = bring_into_an_account(room.pupils["Pupil Ada"], "Ada")
    assert room.state(teacher)["you"]["host"]
    assert room.state(ada)["you"]["game"] == game
    assert ada.get(f"/api/games/{game}").json()["your_seats"]


def test_a_deleted_pupil_leaves_no_name_and_a_deleted_host_no_class():
    room = playing()
    room.pupils["Pupil Ada"].post("/account/delete")
    assert room.scores()["Pupil Bob"] == (1, 0)
    assert "Pupil Ada" not in str((room.state(), room.game("Pupil Bob")))

    assert "class that you started goes too" in room.host.text("/account/delete")
    room.host.post("/account/delete")
    assert not Event.objects.exists()


def test_the_download_has_ones_own_place_and_no_classmate():
    room = playing()
    data = room.pupils["Pupil Ada"].get("/account/data").json()
    assert [each["name"] for each in data["events"]["joined"]] == ["Pupil Ada"]
    assert len(data["games"]) == 1 and "Pupil Bob" not in str(data)


@pytest.mark.parametrize("kind", ["class", "arena"])
def test_only_an_arenas_games_are_seen_or_reported_outside_it(kind):
    room, moderator, is_open = playing(kind), new_moderator(), kind == "arena"
    ada, game = room.pupils["Pupil Ada"], room.game("Pupil Ada")
    for path in ("/admin/", f"/admin/game/player/{ada.player.pk}/change/"):
        assert (game["id"] in moderator.get(path, follow=True).text) == is_open
    seat = [each["name"] for each in game["seats"]].index("Pupil Bob")
    report = ada.api("reports", game=game["id"], seat=seat)
    assert report.status_code == 200 if is_open else code_of(report) == "not_found"
    room.lose("Pupil Ada")
    assert (game["id"] in ada.text("/profile")) == is_open


def test_a_moderator_ends_a_class_once_without_seeing_its_members():
    room, moderator = playing(), new_moderator()
    overview = moderator.text("/admin/")
    assert "7B" in overview and "2 members" in overview and "Pupil" not in overview
    room.pupils["Pupil Ada"].rule("end-event", room.code)
    assert "no longer exists" in moderator.rule("end-event", "NO\0CODE")
    assert room.state()["status"] == "running"

    for _ in range(2):
        moderator.rule("end-event", room.code, "A rude title")
    assert (room.state()["status"], Ruling.objects.count()) == ("ended", 1)
    assert "A rude title" in room.host.text("/profile")
    assert "cannot be undone" in moderator.rule("undo", Ruling.objects.get())
