"""A pupil or a teacher sits down at a device that others use before and after them."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from game.events.actions.join import join_event
from game.learn.days import today
from game.models import Event, Game, Member, Player, Sitting
from game.moderation.queries import live_games
from game.players.actions.sit import end_lapsed_sittings
from game.site.clean_up import clean_up
from tests.events.classroom import Classroom, code_of, ok
from tests.groups.school import School, finish_deleting, name_at
from tests.support.in_process import SocketClosed
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def minutes_pass(minutes):
    Sitting.objects.update(ends_at=F("ends_at") - timedelta(minutes=minutes))


def copy_of(device):
    twin = Person()
    twin.cookies = deepcopy(device.cookies)
    return twin


def hosts_link(room):
    return f"/j/{room.code}/host/{Event.objects.get(pk=room.code).host_key}"


def press_leave(device):
    return device.post("/leave", {"player": device.player.pk})


@pytest.fixture
def tablet():
    return Person().as_guest("Tablet")


def sit(room, device, name):
    room.pupils[name] = device
    return ok(room.post(device, "join", name=name))


def test_leaving_returns_the_devices_guest_untouched(tablet):
    streak, before = tablet.running_streak(2), ok(tablet.get("/api/me"))
    progress, room = ok(tablet.get("/api/progress")), Classroom()
    sit(room, tablet, "Ada")
    assert ok(tablet.get("/api/me")) | {"id": 0} == before | {"id": 0, "name": "Ada", "pupil": True}
    assert ok(tablet.api("games", mode="streak"))["streak"] == 0
    ok(tablet.api("progress/daily", date=str(today()), trail="xx"))

    assert ok(tablet.api("leave")) == ok(tablet.api("leave")) == before
    assert ok(tablet.api("games", mode="streak"))["id"] == streak
    assert ok(tablet.get("/api/progress")) == progress
    assert "members" not in room.state(tablet)
    assert room.member("Ada")["name"] == "Ada"


def test_a_device_with_no_guest_is_nobodys_afterwards():
    ada = Classroom("Ada").pupils["Ada"]
    assert ok(ada.api("leave"))["id"] is None
    assert "Ada" not in ada.text("/join")


def test_the_next_class_finds_nothing_of_the_last(tablet):
    first, second = Classroom("Bo"), Classroom()
    sit(first, tablet, "Ada")
    first.control("start"), first.pair()
    game, old_cookie = first.game("Ada")["id"], copy_of(tablet)
    assert "event-bar" in tablet.text("/learn") and "event-bar" not in tablet.text("/join")

    sit(second, tablet, "Cy")
    assert (name_at(tablet), name_at(old_cookie)) == ("Cy", "Tablet")
    assert "members" not in first.state(tablet)
    assert code_of(tablet.api(f"games/{game}/messages", type="resign")) == "not_found"
    tablet.post("/account/delete", {"player": tablet.player.pk})
    assert (name_at(tablet), set(first.scores())) == ("Tablet", {"Ada", "Bo"})


def test_the_same_name_is_a_repeat_and_another_is_the_next_pupil(tablet):
    room = Classroom()
    ada = sit(room, tablet, "Ada")["you"]["member"]
    room.control("rename", "Ada", name="Ada L")
    assert name_at(tablet) == "Ada L"
    for name in (" ADA", "Ada L", ""):
        assert ok(room.post(tablet, "join", name=name))["you"]["member"] == ada
    assert "Are you" in tablet.text(f"/join?code={room.code}")
    assert sit(room, tablet, "Bo")["you"]["member"] != ada
    assert code_of(room.post(tablet, "join", name="Ada L")) == "name_taken"
    assert (name_at(tablet), Player.objects.filter(is_pupil=True).count()) == ("Bo", 2)


@pytest.mark.parametrize("gives_names", [False, True])
@pytest.mark.parametrize("before", ["nobody", "a guest", "a pupil"])
def test_a_join_whose_answer_was_lost_finds_the_same_place(before, gives_names):
    room, device = Classroom(), Person()
    room.control("set", gives_names=gives_names)
    device.get("/join")
    if before != "nobody":
        device.as_guest()
    if before == "a pupil":
        sit(Classroom(), device, "Earlier")
    lost = sit(room, copy_of(device), "Ada")["you"]["member"]
    assert sit(room, device, "Ada")["you"]["member"] == lost
    assert sit(room, device, "Ada")["you"]["member"] == lost

    ok(device.api("leave"))
    assert room.post(device, "join", name="Ada").json().get("you", {}).get("member") != lost


def test_a_place_that_a_guest_held_before_an_upgrade_keeps_working(tablet):
    room = Classroom()
    join_event(room.code, tablet.player, "Ada")
    place = room.state(tablet)["you"]["member"]
    assert sit(room, tablet, "ada")["you"]["member"] == place
    assert sit(room, tablet, "Bo")["you"]["member"] != place
    ok(tablet.api("leave"))
    assert room.state(tablet)["you"]["member"] == place


def test_an_account_and_a_host_join_as_themselves():
    room, ada = Classroom(), Person().signed_up("Ada")
    for person, name in ((ada, "Ada"), (room.host, "Miss")):
        before = person.player
        sit(room, person, name)
        assert person.player == before


def test_a_sitting_ends_after_an_idle_hour(tablet):
    room = Classroom()
    sit(room, tablet, "Ada")
    minutes_pass(59), tablet.get("/learn")
    minutes_pass(59), tablet.api("sitting")
    minutes_pass(59)
    # An open page sends these by itself.
    assert room.state("Ada")["members"] and ok(tablet.api("poll", topics=["me"]))
    minutes_pass(2)
    assert name_at(tablet) == "Tablet"
    assert not Sitting.objects.exists()


def test_a_sitting_ends_soon_after_its_lesson_however_busy(tablet):
    room, other = Classroom(), Classroom("Bo")
    sit(room, tablet, "Ada")
    assert code_of(tablet.api("sitting", stay=True)) == "not_allowed"
    room.control("end")
    minutes_pass(9)
    assert "Ada" in tablet.text("/learn")
    ok(room.post(tablet, "join", name="Ada"))
    minutes_pass(2)
    assert "Ada" not in tablet.text("/learn")
    assert (name_at(tablet), name_at(other.pupils["Bo"])) == ("Tablet", "Bo")


@pytest.mark.django_db(transaction=True)
def test_the_socket_of_a_sitting_that_lapses_is_closed(arrive):
    room, ada = Classroom("Bo"), arrive()
    sit(room, ada.person, "Ada")
    room.control("start"), room.pair()
    socket = ada.open(room.game("Ada")["id"])
    minutes_pass(61)
    end_lapsed_sittings()
    with pytest.raises(SocketClosed):
        socket.expect("nothing")


def test_a_card_holders_sitting_at_school_ends_with_the_lesson_and_at_home_it_does_not():
    school = School()
    room = school.lesson("Bo Chen")
    home, library = school.seat("Bo Chen", stay=True), school.seat("Bo Chen")
    second_tablet = school.seat("Bo Chen")
    for device in (home, second_tablet):
        device.get(f"/j/{room.code}")
    room.control("end"), minutes_pass(11)
    devices = (room.pupils["Bo Chen"], second_tablet, library, home)
    assert [name_at(each) for each in devices] == [None, None, "Bo Chen", "Bo Chen"]
    minutes_pass(60)
    assert (name_at(library), name_at(home)) == (None, "Bo Chen")


def test_a_card_holder_stays_in_their_class_and_its_register():
    school, arena = School(), Classroom(kind="arena")
    bo, ada = school.seat("Bo Chen"), school.seat("Ada Lovelace")
    assert code_of(arena.post(bo, "join", name="Bo")) == "not_allowed"
    assert bo.post("/account/delete").status_code == 403
    game = f"/api/games/{bo.ended_streak(1)}"
    stranger = School(teacher=school.teacher, name="8B").seat("Bo Chen")
    assert [each.get(game).status_code for each in (ada, school.teacher, stranger)] == [
        200,
        200,
        404,
    ]


def test_a_card_on_the_teachers_computer_logs_her_out():
    school = School()
    computer = school.seat("Bo Chen", Person().logged_in("Ms Noether"))
    for _ in ("as the pupil", "after them"):
        assert computer.get(f"/api/groups/{school.id}").status_code in (403, 404)
        assert computer.get("/account/tokens").status_code == 302
        ok(computer.api("leave"))


def test_an_old_tab_neither_saves_for_the_next_pupil_nor_sends_them_away(tablet):
    room = Classroom()
    sit(room, tablet, "Ada")
    ada = tablet.player.pk
    sit(room, tablet, "Bo")
    for pupil in (ada, 0):
        save = tablet.api("progress/daily", date=str(today()), trail="x", account=0, pupil=pupil)
        assert code_of(save) == "not_allowed"
    tablet.post("/leave", {"player": ada})
    assert name_at(tablet) == "Bo"
    press_leave(tablet)
    assert name_at(tablet) == "Tablet"


@pytest.mark.parametrize("way", ["logged_in", "signed_up"])
def test_an_account_takes_nothing_of_the_pupil_whose_device_it_was(tablet, way):
    room = Classroom()
    sit(room, tablet, "Ada")
    ada, old_cookie = tablet.player, copy_of(tablet)
    if way == "logged_in":
        Person().signed_up("Miss")
    getattr(tablet, way)("Miss")
    tablet.post("/account/bring", {"answer": "yes"})
    assert Member.objects.get().player == ada != tablet.player
    assert name_at(old_cookie) == "Tablet"
    tablet.post("/logout")
    assert name_at(tablet) == "Tablet"


def test_a_request_for_a_place_goes_with_whoever_made_it(tablet):
    room = Classroom("Ada")
    ok(room.post(tablet, "reclaim", name="Ada"))
    ok(tablet.api("leave")), finish_deleting()
    assert room.state()["requests"] == []


def test_a_pupil_is_seen_only_by_their_class():
    room, stranger = Classroom("Ada", "Bo"), Person().signed_up("Stranger")
    ada, bo, other_pupil = *room.pupils.values(), Classroom("Cy").pupils["Cy"]
    invitation = ok(stranger.api("games", mode="friend"))["id"]
    for route, body in {
        "seeks": {},
        "hall-of-fame": {"game": ada.ended_streak(1), "name": "Ada"},
        "games": {"mode": "friend", "opponent": "Stranger"},
        f"games/{invitation}/join": {},
        "events": {"kind": "arena"},
        "me/name": {"name": "Other"},
    }.items():
        assert code_of(ada.api(route, **body)) == "not_allowed", route
    assert ada.get("/lobby").url == "/join"
    assert stranger.get(f"/players/{ada.player.pk}").status_code == 404

    own = ok(ada.api("games", mode="friend"))["id"]
    for outsider in (stranger, other_pupil, Person()):
        assert code_of(outsider.api(f"games/{own}/join")) == "not_found"
        for game in Game.objects.exclude(pk=invitation):
            assert code_of(outsider.get(f"/api/games/{game.pk}")) == "not_found"
    assert ok(bo.api(f"games/{own}/join"))["status"] == "playing"
    assert not live_games(since=0).exists()
    assert ok(room.host.get(f"/api/games/{own}"))["your_seats"] == []


def test_it_is_the_devices_guest_who_joins_an_arena(tablet):
    guest = tablet.player
    sit(Classroom(), tablet, "Ada")
    sit(arena := Classroom(kind="arena"), tablet, "Speedy")
    assert Member.objects.get(event=arena.code).player == tablet.player == guest


def test_pupils_are_deleted_with_their_class(tablet):
    room, other = Classroom("Bo"), Classroom("Cy")
    sit(room, tablet, "Ada")
    tablet.ended_streak(1)
    ok(room.host.delete(f"/api/events/{room.code}"))
    assert name_at(tablet) == "Tablet"
    assert not Player.objects.filter(name__in=["Ada", "Bo"]).exists()
    finish_deleting()
    assert Player.objects.get(is_pupil=True) == other.pupils["Cy"].player
    assert not Game.objects.exists()


def test_the_clean_up_keeps_a_pupil_as_long_as_their_class():
    room = Classroom("Ada")
    ok(room.pupils["Ada"].api("leave"))
    for days, pupils in ((80, 1), (100, 0)):
        then = timezone.now() - timedelta(days=days)
        Player.objects.update(seen_at=then), Event.objects.update(created_at=then)
        while clean_up():
            pass
        assert Player.objects.filter(is_pupil=True).count() == pupils


def test_the_hosts_link_lends_the_controls_to_a_sitting(tablet):
    room = Classroom("Ada")
    for end in (press_leave, lambda _: minutes_pass(61)):
        tablet.post(hosts_link(room)), tablet.post(hosts_link(room))
        assert room.state(tablet)["you"]["host"]
        end(tablet)
        assert (name_at(tablet), "you" in room.state(tablet)) == ("Tablet", False)


def test_a_guest_teacher_sees_her_way_back_before_she_leaves():
    room = Classroom("Ada")
    teacher, streak = room.host, room.host.running_streak(1)
    assert hosts_link(room) in teacher.text("/leave")
    press_leave(teacher)
    assert "you" not in room.state(teacher) and "Your classes" not in teacher.text("/class")
    assert ok(teacher.api("games", mode="streak"))["id"] == streak
    teacher.post("/account/delete")
    teacher.post(hosts_link(room))
    assert set(room.scores()) == {"Ada"}


def test_a_teachers_login_ends_when_idle_unless_the_device_is_her_own():
    room = Classroom("Ada", "Bo", host=Person().signed_up("Miss"))
    room.host.get(f"/j/{room.code}/wall")
    staffroom, home = Person().logged_in("Miss"), Person().logged_in("Miss")
    player = Person().signed_up("Player")
    assert ok(home.api("sitting", stay=True)) == {"stays": True}
    room.control("start")
    minutes_pass(40), room.pair(), minutes_pass(40)
    devices = (room.host, staffroom, home, player)
    assert [name_at(each) for each in devices] == ["Miss", None, "Miss", "Player"]
    minutes_pass(21)
    assert room.host.get("/account/tokens").url.startswith("/login")
    assert "you" not in room.state(room.host)
