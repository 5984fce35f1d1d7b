"""Lessons of a lasting class: coming in with a card or without, and keeping a one-off class."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Event, Group
from tests.events.classroom import Classroom, code_of, ok
from tests.groups.school import School, finish_deleting, name_at
from tests.support.people import Person

pytestmark = pytest.mark.django_db

ADA, BO = "Ada Lovelace", "Bo Chen"


def names_in(room):
    return [member["name"] for member in room.state()["members"]]


def offered(room):
    return Person().get(f"/j/{room.code}/names").context["choices"]


def test_only_a_teacher_starts_a_lesson_and_card_holders_type_no_name():
    school = School()
    for host, kind in ((Person().signed_up("Eve"), "class"), (school.teacher, "arena")):
        assert host.api("events", kind=kind, group=school.id).status_code in (400, 403)
    assert school.seat(BO).get("/join/card/next").url == "/homework"
    room = school.lesson(ADA)
    bo = school.seat(BO)
    assert bo.get("/join/card/next").url == f"/j/{room.code}#card"
    assert b"I have a card" in Person().get(f"/j/{room.code}").content
    assert code_of(room.post(Person(), "join", name="bo chen")) == "name_taken"
    ok(room.post(bo, "join", name="Somebody else"))
    ok(room.post(Person(), "join", name="Visitor"))
    school.change(ADA, "rename", name="Ada King")
    assert names_in(room) == ["Ada King", BO, "Visitor"]


def test_a_pupil_without_a_card_picks_their_name_and_is_let_in():
    school = School(f"{ADA}\n{BO}\nBo Cole\nCy\nDi von O’Hara\nDi von O’Hara")
    room, tablet = school.lesson(BO), Person().as_guest("Tablet")
    home = school.seat(ADA, stay=True)
    assert offered(room) == ["Ada L.", BO, "Bo Cole", "Cy", "Di O.", "Di O. (2)"]
    ok(room.post(tablet, "reclaim", name="Ada L."))
    assert tablet.player != home.player
    assert [each["name"] for each in room.state()["requests"]] == [ADA]
    room.control("approve", ADA)
    assert tablet.player == home.player
    assert room.state(tablet)["you"]["ready"]
    assert ok(tablet.api("leave"))["name"] == "Tablet"

    ok(room.post(tablet, "reclaim", name=BO))
    room.control("approve", BO)
    assert (name_at(tablet), name_at(room.pupils[BO])) == (BO, None)
    assert code_of(room.post(Person().signed_up("Eve"), "reclaim", name="Cy")) == "not_allowed"


@pytest.mark.parametrize("ending", ["deny", "withdraw", "end"])
def test_a_request_that_comes_to_nothing_leaves_no_absent_pupil_in_the_lesson(ending):
    room, tablet = School().lesson(BO), Person()
    ok(room.post(tablet, "reclaim", name=ADA))
    ok(room.post(Person(), "reclaim", name=BO))
    before = room.state()["revision"]
    if ending == "withdraw":
        ok(tablet.delete(f"/api/events/{room.code}/reclaim"))
    else:
        room.control(ending, ADA)
    assert (names_in(room), room.state()["revision"] > before) == ([BO], True)


def test_names_are_offered_only_at_the_open_door_of_todays_lesson():
    room = School().lesson()
    for switch in ("locked", "hides_names"):
        room.control("set", **{switch: True})
        assert offered(room) == []
        room.control("set", **{switch: False})
    assert offered(room) == ["Ada L.", "Bo C."]
    Event.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert offered(room) == []


def test_every_teacher_has_every_lesson_until_she_is_removed():
    school = School()
    earlier = school.lesson(ADA)
    colleague = school.share_with("Mr Ramsey")
    rooms = (earlier, school.lesson(ADA))
    assert all(room.state(colleague)["you"]["host"] for room in rooms)
    link = colleague.get(f"/j/{earlier.code}/wall").context["hosting_link"]
    teacher = colleague.player.teaching.get()
    school.teacher.post(f"{school.path}/settings", {"do": "remove", "teacher": teacher.pk})
    assert colleague.post(link).status_code == 404
    assert not any("members" in room.state(colleague) for room in rooms)


def test_a_removed_pupil_is_anonymous_in_past_lessons():
    school = School()
    room = school.lesson(ADA, BO)
    room.control("start")
    room.pair()
    room.lose(BO)
    school.change(BO, "remove")
    finish_deleting()
    assert room.scores() == {ADA: (1, 0), "Anonymous": (0, 1)}


def test_a_one_off_class_is_kept_with_its_games():
    room = Classroom("Ada", "Bo", "Rude", host=Person().signed_up("Ms Noether"))
    room.control("remove", "Rude")
    room.control("start")
    room.pair("Ada", "Bo")
    room.lose("Bo")
    account = Person().signed_up("Cy the Great")
    ok(room.post(account, "join", name="Cy"))
    assert account.post(f"/j/{room.code}/keep").status_code == 403
    for _press in range(2):
        room.host.post(f"/j/{room.code}/keep")
    group = Group.objects.get()
    cards = {pupil.name: pupil.card for pupil in group.pupils.all()}
    assert (group.name, list(cards), group.lessons.get().pk) == (
        "7B",
        ["Ada", "Bo", "Cy"],
        room.code,
    )
    home = Person()
    assert ok(home.api("cards", card=cards["Ada"]))["id"] == room.pupils["Ada"].player.pk
    assert home.get(f"/api/games/{room.game('Ada')['id']}").status_code == 200
    assert ok(home.api("cards", card=cards["Cy"]))["id"] != account.player.pk
