"""What a class is sent to do, and who the server finds to have done it."""

from datetime import timedelta

import pytest

from game.learn.days import today
from game.learn.views.pages import LESSON
from game.sim.notation import read_game
from game.sim.puzzles import daily_puzzle
from game.sim.variants import CLASSIC
from tests.events.classroom import FIVE_DOTS, Classroom, code_of, ok, started
from tests.learn.support import won_from

pytestmark = pytest.mark.django_db


def puzzle_of(days_ago):
    return won_from(daily_puzzle(today() - timedelta(days_ago)).position)


def test_an_activity_is_finished_by_its_own_solution_alone():
    room = Classroom("Ada", "Bo")
    solutions = {
        "lesson": won_from(read_game(CLASSIC, LESSON["endgame"])),
        "puzzle": puzzle_of(0),
        "five-dots": FIVE_DOTS["solution"],
    }
    wrong = ["", "0000011111", "011001101-", LESSON["endgame"], puzzle_of(2)]
    for activity, solution in solutions.items():
        assert code_of(room.post("Bo", "finished", activity=activity)) == "bad_request"
        for attempt in {*wrong, *solutions.values()} - {solution}:
            assert code_of(room.post("Bo", "finished", activity=activity, solution=attempt))
        for _ in range(2):
            ok(room.post("Ada", "finished", activity=activity, solution=solution))
    assert [each["finished"] for each in room.state()["members"]] == [list(solutions), []]
    ok(room.post("Bo", "finished", activity="puzzle", solution=puzzle_of(1)))


def test_a_task_stops_the_games_and_the_teacher_sees_who_has_done_it():
    room, other = started("Ada", "Bo"), Classroom()
    task, foreign = (
        ok(each.post(each.host, "tasks", kind="question", question="Why?"))["id"]
        for each in (room, other)
    )
    assert code_of(room.post(room.host, "control", do="send", task=foreign)) == "not_found"
    before = room.control("send", task=task)
    assert (room.state("Ada")["task"], room.game("Ada")["paused"]) == (task, True)
    ok(room.pupils["Ada"].api(f"tasks/{task}/answer", answer="Because."))
    after = room.state()
    assert [each["finished"] for each in after["members"]] == [[f"task:{task}"], []]
    assert after["revision"] > before["revision"]
    back = room.control("send")
    assert (back["activity"], back["task"], room.game("Ada")["paused"]) == (None, None, False)
    room.control("send", task=task)
    assert ok(room.host.delete(f"/api/events/{room.code}"))["deleted"]
