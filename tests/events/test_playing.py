from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from game.events.actions.control import follow_the_clock
from game.events.actions.pair import plan_games, store_games
from game.events.queries import events_due, public_arenas, seconds_until_next_change
from game.models import Event, Game
from tests.events.classroom import Classroom, code_of, ok, started
from tests.referee.matches import FIRST_PLAYER_LOSES
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def test_nobody_is_paired_before_the_start_or_while_absent_or_unready(wait):
    room = Classroom("Ada", "Bo", "Cy", ai=False)
    assert not room.pair()
    room.control("start"), wait(16)
    assert not room.pair("Ada")
    assert [each["present"] for each in room.state()["members"]] == [True, False, False]
    ok(room.post("Bo", "ready", ready=False))
    assert not room.pair("Ada", "Bo")
    assert len(room.pair("Ada", "Cy")) == 1
    assert room.state("Ada")["you"] | {"member": 0} == {
        "member": 0, "host": False, "ready": False, "game": room.game("Cy")["id"], "asking": False
    }  # fmt: skip


def test_a_class_that_everyone_has_left_costs_no_rounds_of_pairing(wait):
    room = Classroom("Ada")
    room.control("start")
    assert events_due() == [(room.code, False)]
    wait(16)
    assert not events_due()


def test_a_plan_that_is_stored_twice_or_late_makes_no_second_game():
    room = Classroom("Ada", "Bo", "Cy", "Di")
    room.control("start")
    plan = plan_games(room.code)
    ok(room.post("Di", "ready", ready=False))
    for _ in range(2):
        with transaction.atomic():
            store_games(room.code, plan)
    assert Game.objects.count() == 1


def test_a_second_press_of_ready_does_not_outlast_the_game():
    room = started("Ada", "Bo")
    room.ready("Ada"), room.lose("Bo")
    assert not room.member("Ada")["ready"]


@pytest.mark.parametrize("ai", [True, False])
def test_a_pupil_left_over_plays_the_ai_after_fifteen_seconds(wait, ai):
    room = Classroom("Ada", ai=ai)
    wait(60), room.control("start"), wait(10)
    assert not room.pair()
    wait(5)
    assert room.pair() == ([(None, "Ada")] if ai else [])
    if ai:
        assert len(room.game("Ada")["moves"]) == 1
        wait(600)
        assert room.sweep("Ada")["paused"] is False
        room.lose("Ada")
        assert room.scores() == {"Ada": (0, 1)}


def test_two_pupils_alone_play_again_at_once_and_take_turns_to_start():
    room, starters = started("Ada", "Bo"), []
    for _ in range(4):
        starters.append(room.to_move("Ada"))
        room.draw("Ada", *FIRST_PLAYER_LOSES), room.ready(), room.pair()
    assert sorted(starters) == ["Ada", "Ada", "Bo", "Bo"]
    assert room.scores() == {"Ada": (2, 2), "Bo": (2, 2)}
    summary = room.control("end")["summary"]
    assert summary == {
        "played": 4, "drawn": 0, "first_player_won": 0, "example": "AB DE BC EF AC"
    }  # fmt: skip
    assert room.game("Ada")["aborted"] == "host"
    assert code_of(room.post("Ada", "ready", ready=True)) == "game_over"


def test_an_opponent_who_never_moves_frees_the_pupil_with_no_result(wait):
    room = started("Ada", "Bo")
    wait(46)
    assert room.sweep("Ada")["aborted"] == "timeout"
    assert room.scores() == {"Ada": (0, 0), "Bo": (0, 0)}


def test_an_opponent_who_vanishes_from_an_arena_loses(wait):
    room = started("Ada", "Bo", kind="arena", clock={"seconds": 300})
    room.draw("Ada", (0, 1), (2, 3))
    wait(20), ok(room.send("Ada", "ping"))
    assert room.sweep("Ada")["status"] == "playing"
    wait(6)
    assert room.sweep("Ada")["result"]["reason"] == "abandoned"
    assert room.scores() == {"Ada": (1, 0), "Bo": (0, 1)}


@pytest.mark.parametrize(
    ("stop", "go_on"),
    [({"do": "pause"}, {"do": "resume"}), ({"do": "send", "activity": "puzzle"}, {"do": "send"})],
)
def test_a_pause_stops_clocks_absences_moves_and_pairing(wait, stop, go_on):
    room = started("Ada", "Bo", clock={"seconds": 60})
    room.draw("Ada", (0, 1), (2, 3))
    wait(10), room.control(**stop), room.control(**stop), wait(600)
    for name in ("Cy", "Di"):
        room.pupils[name] = Person()
        ok(room.post(name, "join", name=name))
    assert not room.pair("Cy", "Di")
    paused = room.sweep("Ada")
    assert (paused["paused"], paused["clock"]["running"]) == (True, False)
    assert 40_000 < paused["seats"][0]["clock_ms"] <= 50_250
    assert code_of(room.send(room.to_move("Ada"), "move", ply=2, line=(0, 2))) == "paused"
    room.control(**go_on)
    assert room.sweep("Ada")["clock"]["running"]
    room.draw("Ada", (0, 2))
    assert room.pair("Cy", "Di")


def test_the_teacher_can_end_or_project_only_the_classs_own_games():
    room, other = started("Ada", "Bo"), started("Cy", "Di")
    game, foreign = room.game("Ada")["id"], other.game("Cy")["id"]
    for do in ("end_game", "spotlight"):
        assert code_of(room.post(room.host, "control", do=do, game=foreign)) == "not_found"
    assert room.control("spotlight", game=game)["spotlight"] == game
    room.control("end_game", game=game), room.control("end_game", game=game)
    assert (room.game("Ada")["aborted"], room.member("Bo")["game"]) == ("host", None)


def test_an_arena_doubles_the_points_after_two_wins_in_a_row():
    arena, points = started("Ada", "Bo", kind="arena"), []
    for loser in ("Bo", "Bo", "Bo", "Bo", "Ada", "Bo"):
        arena.lose(loser), arena.ready(), arena.pair()
        points.append(arena.member("Ada")["points"])
    assert points == [2, 4, 8, 12, 12, 14]
    assert arena.game("Ada")["clock"]["seconds"] == 60


def test_level_points_in_an_arena_go_to_fewer_losses_and_whoever_played_nothing_comes_last():
    arena = Classroom("Ada", "Bo", "Cy", "Di", kind="arena")
    for name in ("Cy", "Di"):
        ok(arena.post(name, "ready", ready=False))
    arena.control("start"), arena.pair(), arena.lose("Ada")
    assert list(arena.scores()) == ["Bo", "Ada", "Cy", "Di"]


def test_a_missed_first_move_in_an_arena_forfeits_and_pauses(wait):
    arena = started("Ada", "Bo", kind="arena")
    late = arena.to_move("Ada")
    wait(31)
    assert arena.sweep("Ada")["result"]["reason"] == "timeout"
    assert (arena.member(late)["losses"], arena.member(late)["paused"]) == (1, True)
    arena.ready(late)
    assert not arena.member(late)["paused"]


def test_an_arena_starts_and_ends_by_the_clock():
    soon = timezone.now() + timedelta(hours=1)
    arena = Classroom("Ada", "Bo", kind="arena", minutes=5, starts_at=soon.isoformat())
    assert not events_due()
    assert 3500 < seconds_until_next_change() <= 3600
    for column, status in (("starts_at", "running"), ("ends_at", "ended")):
        Event.objects.update(**{column: timezone.now()})
        assert events_due() == [(arena.code, True)]
        follow_the_clock(arena.code), arena.pair()
        assert arena.state(Person())["status"] == status
    assert not events_due() and seconds_until_next_change() is None
    [game] = Game.objects.values_list("pk", flat=True)
    state = arena.host.get(f"/api/games/{game}").json()
    assert (state["aborted"], state["terms"]["first_move_forfeits"]) == ("expired", True)


@pytest.mark.parametrize(("minutes_ago", "status"), [(1, 200), (10, 400)])
def test_a_start_that_has_passed_is_refused_unless_it_means_now(minutes_ago, status):
    start = timezone.now() - timedelta(minutes=minutes_ago)
    assert Person().api("events", kind="arena", starts_at=start.isoformat()).status_code == status


def test_an_arenas_standings_come_a_page_at_a_time_with_your_own_row():
    arena = Classroom(*(f"Player {number}" for number in range(1, 21)), kind="arena")
    assert [each["number"] for each in arena.state("Player 19")["members"]] == [*range(1, 16), 19]
    second = arena.state(Person(), page=2)
    assert [each["number"] for each in second["members"]] == [*range(16, 21)]
    assert second["pages"] == 2


def test_only_an_account_lists_an_arena():
    assert code_of(Person().api("events", kind="arena", public=True)) == "not_allowed"
    host = Person().signed_up("Ada")
    assert code_of(host.api("events", kind="class", public=True)) == "bad_request"
    listed, _ = Classroom(kind="arena", host=host, public=True), Classroom(kind="arena", host=host)
    assert [event.code for event in public_arenas()] == [listed.code]
