import pytest

from game.events.codes import ALPHABET, read_code
from game.models import Event
from tests.events.classroom import Classroom, code_of, ok
from tests.support.people import Person

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "typed",
    ["k7m2qx", " K7M 2QX ", "k7m-2qx.", "K7M–2QX", "Ｋ７Ｍ２ＱＸ", "https://a.org/j/K7M2QX?x=1"],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == "K7M2QX"


def test_a_code_has_no_characters_that_look_alike():
    assert not set(ALPHABET) & set("01IOLS5ZBGUVD")
    room = Classroom()
    assert ok(Person().get(f"/api/events/{room.code[:3].lower()}-{room.code[3:]}"))["name"] == "7B"


def test_joining_twice_changes_nothing_and_names_are_not_shared():
    room = Classroom("Ada")
    before = room.state("Ada")
    assert ok(room.post("Ada", "join", name="ada")) == before
    assert before["you"] | {"member": 0} == {
        "member": 0, "host": False, "ready": True, "game": None, "asking": False
    }  # fmt: skip
    assert code_of(room.post(Person(), "join", name=" ADA ")) == "name_taken"
    for name in ("", "Admin", "x" * 41, "shithead"):
        assert code_of(room.post(Person(), "join", name=name)) == "bad_name"
    assert code_of(Person().api("events", kind="class", name="shithead")) == "bad_name"


def test_a_repeated_request_makes_one_class():
    host = Person()
    codes = {ok(host.api("events", kind="class", key=key))["code"] for key in "aab"}
    assert len(codes) == Event.objects.count() == 2


def test_a_full_class_says_so_until_a_place_is_freed(small_class):
    room, late = Classroom("Ada", "Bo"), Person()
    assert "2 people" in room.post(late, "join", name="Cy").json()["error"]["message"]
    room.control("remove", "Bo")
    ok(room.post(late, "join", name="Cy"))
    bo = room.member("Bo")["id"]
    assert code_of(room.post(room.host, "control", do="readmit", member=bo)) == "full"


def test_the_door_locks_for_newcomers_only():
    room = Classroom("Ada")
    room.control("set", locked=True)
    assert code_of(room.post(Person(), "join", name="Bo")) == "not_allowed"
    ok(room.post("Ada", "join", name="Ada"))
    room.control("set", locked=False)
    ok(room.post(Person(), "join", name="Bo"))


def test_the_site_can_give_out_names():
    room = Classroom()
    room.control("set", gives_names=True)
    for _ in range(3):
        names = {each["name"] for each in ok(room.post(Person(), "join", name="Ada"))["members"]}
    assert len(names) == 3 and "Ada" not in names


def test_a_removed_pupil_is_an_outsider_until_readmitted():
    room = Classroom("Ada", "Bo")
    room.control("start"), room.pair()
    game = room.game("Bo")["id"]
    room.control("remove", "Bo")
    assert (room.game("Ada")["aborted"], room.member("Ada")["game"]) == ("host", None)
    assert set(room.state("Bo")) == {"code", "kind", "name", "status"}
    assert code_of(room.pupils["Bo"].get(f"/api/games/{game}")) == "not_found"
    assert code_of(room.post("Bo", "join", name="Bo")) == "not_allowed"
    room.control("readmit", "Bo")
    assert room.state("Bo")["you"]["ready"]


def test_a_new_name_reaches_the_pupils_games():
    room = Classroom("Ada", "Bo")
    room.control("start"), room.pair()
    room.control("rename", "Bo", name="Bea")
    assert {seat["name"] for seat in room.game("Ada")["seats"]} == {"Ada", "Bea"}
    taken = {"do": "rename", "member": room.member("Bea")["id"], "name": "ada"}
    assert code_of(room.post(room.host, "control", **taken)) == "name_taken"


def test_another_device_gets_the_place_and_the_game_once_the_teacher_approves():
    room, tablet = Classroom("Ada", "Bo"), Person()
    room.control("start"), room.pair(), room.control("set", locked=True)
    game, old = room.game("Ada")["id"], room.pupils["Ada"]
    assert code_of(room.post(tablet, "reclaim", name="Eve")) == "not_found"
    asking = ok(room.post(tablet, "reclaim", name="ada"))
    assert asking["you"]["asking"] and "members" not in asking
    assert code_of(room.post(Person(), "reclaim", name="Ada")) == "not_allowed"
    assert [each["name"] for each in room.state()["requests"]] == ["Ada"]
    room.control("deny", "Ada")
    assert "you" not in room.state(tablet)

    ok(room.post(tablet, "reclaim", name="Ada"))
    room.control("approve", "Ada"), room.control("approve", "Ada")
    assert room.state(tablet)["you"]["game"] == game
    assert ok(tablet.get(f"/api/games/{game}"))["your_seats"]
    assert "you" not in room.state(old)
    assert code_of(old.api(f"games/{game}/messages", type="resign")) == "not_found"


def test_only_a_host_has_the_controls():
    room, other = Classroom("Ada"), Classroom("Bo")
    for person in (room.pupils["Ada"], other.host, Person()):
        assert code_of(room.post(person, "control", do="start")) == "not_allowed"
        assert code_of(person.get(f"/api/events/{room.code}/results.csv")) == "not_allowed"
        assert code_of(person.delete(f"/api/events/{room.code}")) == "not_allowed"
    stranger = other.member("Bo")["id"]
    assert code_of(room.post(room.host, "control", do="remove", member=stranger)) == "not_found"


def test_one_guesser_is_stopped_without_locking_out_the_school(limited):
    room, guesser = Classroom("Ada"), Person().as_guest()
    codes = [code_of(guesser.get("/api/events/222222")) for _ in range(1100)]
    assert codes == ["not_found"] * 20 + ["rate_limited"] * 1080
    assert code_of(guesser.get(f"/api/events/{room.code}")) == "rate_limited"
    polled = ok(guesser.api("poll", topics=[f"event:{room.code}"]))["messages"]
    assert [message["code"] for message in polled] == ["rate_limited"]
    ok(room.post(Person(), "join", name="Bo"))


def test_guessing_with_ever_new_cookies_is_stopped_but_members_play_on(limited):
    room, guesser = Classroom("Ada"), Person()
    for number in range(1001):
        guesser.cookies["csrftoken"] = str(number)
        code = code_of(guesser.get("/api/events/222222"))
    assert code == "rate_limited"
    assert room.state("Ada")["members"]


def test_five_classes_of_thirty_behind_one_address_are_never_refused(limited):
    for _ in range(5):
        room = Classroom()
        for number in range(30):
            pupil = room.pupils[f"Pupil {number}"] = Person()
            pupil.get("/join")
            assert code_of(pupil.get("/api/events/222222")) == "not_found"
            ok(room.post(pupil, "join", name=f"Pupil {number}"))
        room.control("start")
        assert len(room.pair()) == 15
