"""Tournaments inside a class."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from game.events.queries import private_events
from game.models import Departure, Event, Game, Sitting
from game.site.clean_up import clean_up
from tests.events.classroom import Classroom, code_of, ok, started
from tests.events.tournament import Tournament, run_events
from tests.groups.school import School
from tests.support.people import Person

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    """Two pupils have won a game and two have lost one. Ed has not played."""
    room = started("Ada", "Bo", "Cy", "Di", ai=False)
    room.lose("Ada")
    room.lose(next(each["name"] for each in room.state()["members"] if each["game"]))
    room.pupils["Ed"] = Person()
    ok(room.post("Ed", "join", name="Ed"))
    return room


def closing():
    return set(Sitting.objects.filter(login__player__is_pupil=True).values_list("is_closing"))


def test_one_press_or_two_make_one_final_of_the_best_and_pause_the_class(room):
    final = Tournament.final_of(room)
    assert room.control("final")["final"] == room.state("Ed")["final"] == final.code
    wins = {name: score[0] for name, score in room.scores().items()}
    assert [wins[name] for name in final.column("seed")] == [1, 1, 0, 0]
    assert "Ed" not in final.column("seed")
    assert room.state()["status"] == "paused"
    assert code_of(room.post(room.host, "control", do="resume")) == "not_allowed"
    final.control("end")
    assert room.control("resume")["status"] == "running"
    assert closing() == {(False,)}


def test_whoever_is_level_with_the_last_to_qualify_is_in_too():
    room = started(*"ABCDEF")
    while playing := [each["name"] for each in room.state()["members"] if each["game"]]:
        room.lose(playing[0])
    assert Tournament.final_of(room, size=4).state()["count"] == 6


def test_a_class_in_which_nobody_has_finished_a_game_has_no_final_and_plays_on():
    room = started("Ada", "Bo")
    assert code_of(room.post(room.host, "control", do="final")) == "not_allowed"
    assert room.state()["status"] == "running"


def test_a_final_is_as_private_as_its_class(room):
    final, stranger = Tournament.final_of(room), Person().as_guest()
    final.control("set", locked=False)
    assert code_of(final.post(Person(), "join", name="Eve")) == "not_allowed"
    final.control("start")
    game = f"/api/games/{final.game('Ada')['id']}"
    assert final.state("Ed")["you"]["member"] is None
    assert final.state("Ed")["rounds"] and ok(room.pupils["Ed"].get(game))
    room.control("remove", "Ed")
    final.control("end")
    for outsider in (stranger, room.pupils["Ed"]):
        assert set(final.state(outsider)) == {"code", "kind", "name", "status"}
        for path in (game, *(f"/api/events/{final.code}/{end}" for end in ("games", "games.csv"))):
            assert outsider.get(path).status_code in (403, 404)
    assert private_events().count() == 2


def test_a_new_name_and_a_removal_in_the_class_hold_in_its_final(room):
    final = Tournament.final_of(room)
    final.control("start")
    room.control("rename", "Bo", name="Bob")
    assert set(final.column("seed")) == {"Ada", "Bob", "Cy", "Di"}
    game = final.game("Ada")["id"]
    room.control("remove", "Ada")
    assert "rounds" not in final.state("Ada")
    assert Game.objects.get(pk=game).status == "aborted"
    assert sum(pairing["over"] for pairing in final.state()["rounds"][0]) == 1


def test_a_final_after_the_class_has_ended_keeps_the_pupils_seated_until_it_ends(room):
    room.control("end")
    final = Tournament.final_of(room)
    assert closing() == {(False,)}
    assert not Sitting.objects.filter(ends_at__lt=timezone.now() + timedelta(minutes=30))
    final.control("end")
    assert closing() == {(True,)}


def test_a_final_calls_the_class_back_from_an_activity(room):
    room.control("send", activity="puzzle")
    state = room.control("final")
    assert (state["status"], state["activity"]) == ("paused", None)


def test_its_rules_say_that_a_no_show_forfeits(room):
    final = Tournament.final_of(room)
    assert "you forfeit that pairing" in room.pupils["Ada"].text(f"/j/{final.code}")


@pytest.mark.parametrize("asked_in", ["class", "final"])
def test_a_finalist_gets_their_place_back_in_both_the_class_and_the_final(room, asked_in):
    final = Tournament.final_of(room)
    final.control("start")
    game, lost, spare = final.game("Ada")["id"], room.pupils["Ada"], Person()
    asked = room if asked_in == "class" else final
    ok(asked.post(spare, "reclaim", name="Ada"))
    asked.control("approve", "Ada")
    assert room.state(spare)["you"]["member"] == room.member("Ada")["id"]
    assert "members" not in room.state(lost)
    assert final.state(spare)["you"]["game"] == game
    assert ok(spare.get(f"/api/games/{game}"))["your_seats"]
    assert "rounds" not in final.state(lost)


def test_a_newcomer_to_a_final_locks_its_class_first_as_its_host_does(room, monkeypatch):
    final, locks, lock = Tournament.final_of(room), [], QuerySet.select_for_update

    def note_lock(execute, sql, parameters, *more):
        if locks and sql.startswith("SELECT") and 'FROM "game_event"' in sql:
            locks.append(sql)
        return execute(sql, parameters, *more)

    def begin(rows, **options):
        locks.extend([""] if rows.model is Event and not locks else [])
        return lock(rows, **options)

    monkeypatch.setattr(QuerySet, "select_for_update", begin)
    with connection.execute_wrapper(note_lock):
        ok(final.post(Person(), "reclaim", name="Ada"))
    assert '"lesson_id"' in locks[1].partition("WHERE")[2]


def test_a_new_name_in_a_final_holds_in_its_class_but_a_removal_does_not(room):
    final = Tournament.final_of(room)
    assert final.refusal("rename", member=final.member("Bo")["id"], name="Ed") == "name_taken"
    final.control("rename", "Bo", name="Bob")
    final.control("remove", "Ada")
    assert set(room.scores()) == {"Ada", "Bob", "Cy", "Di", "Ed"}


def test_a_finalist_who_withdraws_before_the_start_can_be_put_back_or_watch(room):
    final = Tournament.final_of(room)
    for name in ("Ada", "Bo"):
        ok(final.post(name, "withdraw"))
    final.control("readmit", "Ada")
    final.control("start")
    assert set(final.column("seed")) == {"Ada", "Cy", "Di"}
    assert final.state("Bo")["rounds"]


def test_a_finalist_let_in_without_a_card_is_signed_out_of_the_lost_tablet():
    school = School("Ada\nBo")
    room = school.lesson("Ada", "Bo")
    room.control("start"), room.pair(), room.lose("Bo")
    final, spare = Tournament.final_of(room), Person()
    ok(room.post(spare, "reclaim", name="Ada"))
    room.control("approve", "Ada")
    assert final.state(spare)["you"]["member"]
    assert "rounds" not in final.state("Ada")


def test_a_final_is_not_played_again_while_its_finalists_have_other_games():
    room = started("Ada", "Bo")
    room.lose("Bo")
    final = Tournament.final_of(room)
    final.control("start")
    final.beat("Bo")
    pairing = final.pairing("Ada")["id"]
    room.control("resume")
    assert final.refusal("replay", pairing=pairing) == "not_allowed"
    another = Tournament.final_of(room)
    assert final.refusal("replay", pairing=pairing) == "not_allowed"
    assert final.pairing("Ada")["points"] == [2, 0]
    another.control("end")
    assert final.control("replay", pairing=pairing)["status"] == "running"


def test_a_card_leads_past_a_tournament_over_days_or_one_that_began_without_its_holder():
    school = School("Ada\nBo\nCy")
    room = school.lesson()
    options = {"kind": "tournament", "format": "knock-out", "group": school.id}
    cup = Classroom(host=school.teacher, **options)
    Classroom(host=school.teacher, clock={"days": 2}, **options)

    def led_to(name):
        return school.seat(name).get("/join/card/next").url

    assert led_to("Cy") == f"/j/{cup.code}#card"
    for name in ("Ada", "Bo"):
        ok(cup.post(school.seat(name), "join"))
    cup.control("start")
    assert (led_to("Ada"), led_to("Cy")) == (f"/j/{cup.code}#card", f"/j/{room.code}#card")


def test_ending_the_class_ends_its_final(room):
    final = Tournament.final_of(room)
    final.control("start")
    room.control("end")
    assert (final.state()["status"], closing()) == ("ended", {(True,)})
    assert not Game.objects.filter(finished_at=None)


def test_deleting_a_final_leaves_the_class_and_its_pupils(room):
    final = Tournament.final_of(room)
    ok(room.host.delete(f"/api/events/{final.code}"))
    assert (room.state("Ada")["final"], Departure.objects.count()) == (None, 0)
    assert closing() == {(False,)}


def delete(room):
    ok(room.host.delete(f"/api/events/{room.code}"))


def expire(room):
    Event.objects.filter(pk=room.code).update(created_at=timezone.now() - timedelta(days=91))
    while clean_up():
        pass


@pytest.mark.parametrize("take_away", [delete, expire])
def test_a_final_goes_with_its_class(room, take_away):
    Tournament.final_of(room).control("start")
    take_away(room)
    assert (Event.objects.count(), Game.objects.count()) == (0, 0)


def test_a_lasting_class_plays_over_days_with_cards_and_its_other_pupils_watch():
    school = School("Ada\nBo\nCy")
    options = {"format": "knock-out", "group": school.id, "clock": {"days": 2}}
    cup = Classroom(kind="tournament", host=school.teacher, **options)
    for name in ("Ada", "Bo"):
        cup.pupils[name] = school.seat(name)
        ok(cup.post(name, "join"))
    cup.control("start"), run_events()
    assert cup.state(school.seat("Cy"))["rounds"]
    assert "rounds" not in cup.state(Person())
    assert code_of(cup.post(Person(), "reclaim", name="Cy")) == "not_allowed"
    cup.control("end")
    assert closing() == {(False,)}
