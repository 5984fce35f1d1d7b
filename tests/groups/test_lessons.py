"""Lessons of a lasting class: coming in with a card or without, and keeping a one-off class."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.events.actions.enter import give_up_controls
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


def test_an_asker_learns_no_more_of_a_name_than_they_pressed():
    room, tablet = School().lesson(), Person()
    room.control("set", locked=True)
    assert "members" not in ok(room.post(tablet, "reclaim", name="Ada L."))
    assert name_at(tablet) == "Ada L." and "Lovelace" not in tablet.text(f"/j/{room.code}")
    room.control("deny", ADA)
    assert name_at(tablet) == "Ada L."


@pytest.mark.parametrize("has_account", [False, True])
def test_a_visitor_sees_no_name_until_the_teacher_lets_them_in(has_account):
    room = School().lesson(ADA)
    visitor = Person().signed_up("Inspector") if has_account else Person()
    ok(room.post(visitor, "join", name="Cy"))
    room.control("deny", "Cy")
    assert names_in(room) == [ADA] and "members" not in room.state(visitor)
    requests = []
    for _press in range(2):
        state = ok(room.post(visitor, "join", name="Cy"))
        assert state["you"]["asking"] and "members" not in state
        requests.append(room.state()["requests"])
    asked = {"id": room.member("Cy")["id"], "name": "Cy", "has_card": False}
    assert requests[0] == requests[1] == [asked]
    assert ADA not in visitor.text(f"/j/{room.code}")
    assert code_of(visitor.get(f"/api/events/{room.code}/games")) == "not_allowed"
    room.control("approve", "Cy")
    state = room.state(visitor)
    assert state["you"]["ready"] and [each["name"] for each in state["members"]] == [ADA, "Cy"]
    assert name_at(visitor) == ("Inspector" if has_account else "Cy")


def test_a_visitor_can_be_given_a_name_and_a_teacher_need_not_ask():
    room, visitor = School().lesson(), Person()
    room.control("set", gives_names=True)
    assert ok(room.post(visitor, "join"))["you"]["asking"]
    assert names_in(room) == [name_at(visitor)]
    assert ok(room.post(room.host, "join"))["you"]["ready"]


@pytest.mark.parametrize("is_same_device", [False, True])
def test_a_pupil_who_asked_and_then_finds_her_card_comes_in_by_the_door(is_same_device):
    school = School()
    room, tablet = school.lesson(), Person()
    ok(room.post(tablet, "reclaim", name="Ada L."))
    ada = school.seat(ADA, tablet if is_same_device else None)
    room.control("set", locked=True)
    assert "members" not in room.state(ada)
    assert code_of(room.post(ada, "join")) == "not_allowed"
    assert code_of(room.post(ada, "ready", ready=True)) == "not_allowed"
    room.control("set", locked=False)
    assert ok(room.post(ada, "join"))["you"]["ready"]
    assert room.control("deny", ADA)["requests"] == []
    finish_deleting()
    assert names_in(room) == [ADA] and room.state(ada)["you"]["ready"]


def test_a_card_holder_whose_request_waits_sees_no_game_of_the_lesson():
    school = School("Ada Lovelace\nBo\nCy")
    room = school.lesson("Bo", "Cy")
    room.control("start")
    room.pair()
    game = f"/api/games/{room.member('Bo')['game']}"
    ok(room.post(Person(), "reclaim", name="Ada L."))
    ada = school.seat(ADA)
    assert ada.get(game).status_code == 404
    ok(room.post(ada, "join"))
    assert ada.get(game).status_code == 200


@pytest.mark.parametrize("has_account", [False, True])
@pytest.mark.parametrize("name", [ADA, BO], ids=["absent", "present"])
def test_the_private_link_lets_in_a_visitor_but_takes_no_pupils_place(name, has_account):
    room, tablet, visitor = School().lesson(BO), Person(), Person()
    helper = Person().signed_up("Eve") if has_account else Person()
    helper.post(room.host.get(f"/j/{room.code}/wall").context["hosting_link"])
    ok(room.post(tablet, "reclaim", name=name))
    ok(room.post(visitor, "join", name="Visitor"))
    before = room.state()
    cards = {each["name"]: each["has_card"] for each in before["requests"]}
    assert cards == {name: True, "Visitor": False}
    refused = room.post(helper, "control", do="approve", member=room.member(name)["id"])
    assert code_of(refused) == "not_allowed"
    assert not tablet.player.has_card
    assert room.state()["requests"] == before["requests"]
    assert room.state(tablet)["you"]["member"] is None
    assert name_at(room.pupils[BO]) == BO

    ok(room.post(helper, "control", do="approve", member=room.member("Visitor")["id"]))
    assert room.state(visitor)["you"]["member"]
    room.control("approve", name)
    assert tablet.player.has_card


def test_the_private_link_does_not_delete_a_lesson_of_a_lasting_class():
    room, helper = School().lesson(), Person()
    helper.post(room.host.get(f"/j/{room.code}/wall").context["hosting_link"])
    results, route = f"/j/{room.code}/results", f"/api/events/{room.code}"
    assert room.state(helper)["you"]["host"]
    assert "Delete for good" not in helper.text(results)
    assert helper.delete(route).status_code == 403
    assert helper.post(f"/j/{room.code}/delete").status_code == 403
    assert "Delete for good" in room.host.text(results)
    assert ok(room.host.delete(route))["deleted"]


def test_a_guest_teacher_who_left_keeps_her_class_with_an_account_and_its_link():
    room, account = Classroom("Ada"), Person().signed_up("Ms Noether")
    link, keep = (
        room.host.get(f"/j/{room.code}/wall").context["hosting_link"],
        f"/j/{room.code}/keep",
    )
    account.post(link)
    assert account.post(keep).status_code == 403
    assert keep not in account.text(f"/j/{room.code}/results")
    give_up_controls(room.host.player)
    assert Person().signed_up("Eve").post(keep).status_code == 403
    assert keep in account.text(f"/j/{room.code}/results")
    account.post(keep)
    assert Group.objects.get(teachers__player=account.player).pupils.get().name == "Ada"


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


def test_a_card_holder_is_told_of_an_open_lesson_until_they_are_in_it():
    school, told = School(), "Your lesson is open"
    bo = school.seat(BO)
    assert told not in bo.text("/")
    room = school.lesson()
    assert f'"/j/{room.code}">{told}' in bo.text("/")
    ok(room.post(bo, "join"))
    assert told not in bo.text("/")
    Event.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert f'"/j/{school.lesson().code}">{told}' in bo.text("/")
