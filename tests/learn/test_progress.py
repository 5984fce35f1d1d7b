"""Progress on the server: the daily puzzle, the run, missed wins, and what a browser hands over."""

import json
from datetime import UTC, date, datetime, time, timedelta
from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string

from game.models import Attempt, PuzzleTotals
from game.sim.notation import write_game
from game.sim.puzzles import daily_puzzle, run_puzzle
from tests.learn.games import SWINGS
from tests.learn.support import ask, friends_play, position_in, refusal, save, won_from
from tests.support.client import PASSWORD
from tests.support.people import Person

pytestmark = pytest.mark.django_db

MONDAY = date(2026, 3, 2)


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_to(days):
        day = MONDAY + timedelta(days)
        now = datetime.combine(day, time(8), UTC)
        monkeypatch.setattr("game.learn.days.timezone", SimpleNamespace(now=lambda: now))
        return day

    set_to(0)
    return set_to


def solve_daily(person, day, trail=""):
    solution = won_from(daily_puzzle(day).position)
    return save(person, "daily", date=str(day), trail=trail, solution=solution)["daily"]


def solve_run(person, grade, number, trail=""):
    solution = won_from(run_puzzle(grade, number).position)
    return save(person, "run", grade=grade, number=number, trail=trail, solution=solution)["run"]


def test_reading_progress_makes_nobody_a_player():
    person = Person()
    assert ask(person, "progress")["run"] == {
        "easy": 1,
        "medium": 1,
        "hard": 1,
        "solved": 0,
        "clean": 0,
    }
    assert ask(person, "puzzles/missed") == {"waiting": 0, "puzzle": None}
    assert person.player is None


def test_the_run_counts_each_puzzle_once():
    person = Person()
    for _ in range(2):
        solve_run(person, "easy", 1)
    solve_run(person, "easy", 2, "x/")
    save(person, "run", grade="hard", number=1)
    assert solve_run(person, "easy", 1) == {
        "easy": 3,
        "medium": 1,
        "hard": 2,
        "solved": 2,
        "clean": 1,
    }


def test_only_a_won_game_from_the_puzzle_is_a_solution():
    person, position = Person(), run_puzzle("easy", 1).position
    for solution in (write_game(position), won_from(run_puzzle("easy", 2).position), "nonsense"):
        response = person.api("progress/run", grade="easy", number=1, solution=solution)
        assert refusal(response) == "bad_request"
    assert refusal(person.api("progress/run", grade="easy", number=1, trail="?")) == "bad_request"


def test_days_in_a_row_lapse_after_a_whole_day(set_day):
    person = Person()
    solve_daily(person, set_day(0))
    assert solve_daily(person, set_day(1))["in_a_row"] == 2
    for day, in_a_row in ((2, 2), (3, 0)):
        set_day(day)
        assert ask(person, "progress")["daily"]["in_a_row"] == in_a_row
    assert solve_daily(person, MONDAY + timedelta(2))["in_a_row"] == 3, "opened before midnight"
    assert refusal(person.api("progress/daily", date=str(MONDAY + timedelta(4)))) == "bad_request"
    daily = solve_daily(person, set_day(5))
    assert (daily["in_a_row"], daily["days"]) == (1, 4)


def test_a_days_slips_survive_an_old_tab_and_its_first_solution_stands():
    person = Person()
    save(person, "daily", date=str(MONDAY), trail="xx")
    assert solve_daily(person, MONDAY, "x/h/")["trail"] == "xx/h/"
    assert solve_daily(person, MONDAY, "xxxx//")["trail"] == "xx/h/"


def test_what_a_browser_held_is_carried_over_once_and_follows_the_account(set_day):
    person = Person().signed_up("Ada")
    solve_run(person, "hard", 1)
    kept = {"easy": 9, "solved": 7, "clean": 4, "days": 10, "in_a_row": 3, "trail": "xh"}
    kept |= {"solved_on": str(MONDAY), "tried_on": str(MONDAY)}
    assert save(person, "carry-over", **kept) == save(person, "carry-over", **kept)
    elsewhere = Person().logged_in("Ada")
    progress = ask(elsewhere, "progress")
    assert progress["run"] == {"easy": 9, "medium": 1, "hard": 2, "solved": 8, "clean": 5}
    assert list(progress["daily"].values()) == [str(MONDAY), "xh", True, 3, 10, 3]
    daily = solve_daily(elsewhere, set_day(1))
    assert (daily["in_a_row"], daily["days"]) == (4, 11)


def test_progress_is_merged_downloaded_and_deleted_with_its_player(set_day):
    guest, owner = Person(), Person().signed_up("Ada")
    solve_daily(guest, set_day(0))
    solve_daily(owner, set_day(1))
    for person, grade in ((guest, "easy"), (guest, "hard"), (owner, "easy")):
        solve_run(person, grade, 1)
    guest.logged_in("Ada").post("/account/bring", {"answer": "yes"})
    progress = ask(owner, "progress")
    assert (progress["daily"]["in_a_row"], progress["run"]["solved"]) == (2, 2)
    data = json.loads(owner.get("/account/data").getvalue())["learning"]
    assert [each["key"] for each in data["attempts"]] == ["2026-03-02", "2026-03-03"]
    assert data["puzzle_totals"]["hard"] == 2
    owner.post("/account/delete", {"password": PASSWORD})
    assert (Attempt.objects.count(), PuzzleTotals.objects.count()) == (0, 0)


def test_a_games_chances_link_to_the_missed_line():
    first, second = Person().as_guest(), Person().as_guest()
    game_id = friends_play(first, second, SWINGS)
    route, missed = f"games/{game_id}/chances", [{"line": 9, "url": f"/g/{game_id}/review#9"}]
    counts = {"seat": 0, "offered": 2, "taken": 1, "safe_left": 0, "missed_draw": None}
    assert ask(first, route) == {**counts, "missed": missed}
    assert ask(second, route) == ask(Person(), route, seat=1)
    assert refusal(first.get(f"/api/{route}?seat=2")) == "bad_request"
    live = friends_play(first, second, SWINGS[:23])
    assert refusal(first.get(f"/api/games/{live}/chances")) == "not_allowed"
    assert refusal(first.get(f"/api/{route}")) == "fair_play"
    assert refusal(first.get("/api/puzzles/missed")) == "fair_play"


def test_a_missed_win_comes_back_until_it_is_solved_in_one_go():
    person, other = Person().as_guest(), Person().as_guest()
    older, newer = friends_play(person, other, SWINGS), friends_play(other, person, SWINGS)

    def attempt(key, waiting, trail):
        answer = ask(person, "puzzles/missed")
        assert (answer["puzzle"]["key"], answer["waiting"]) == (key, waiting)
        solution = won_from(position_in(answer["puzzle"]))
        save(person, "missed", key=key, trail=trail, solution=solution)

    assert ask(person, "puzzles/missed")["puzzle"]["played"] == [4, 5]
    attempt(f"{newer}/6", 2, "x/")
    attempt(f"{older}/9", 2, "/")
    attempt(f"{newer}/6", 1, "h")
    attempt(f"{newer}/6", 1, "")
    assert ask(person, "puzzles/missed") == {"waiting": 0, "puzzle": None}
    assert refusal(person.api("progress/missed", key=f"{older}/6")) == "not_found"
    assert refusal(Person().api("progress/missed", key=f"{older}/9")) == "not_seated"


def test_help_with_a_missed_win_is_remembered_until_it_has_been_won():
    person = Person().as_guest()
    key = f"{friends_play(person, Person().as_guest(), SWINGS)}/9"
    save(person, "missed", key=key, trail="h")
    puzzle = ask(person, "puzzles/missed")["puzzle"]
    assert puzzle["trail"] == "h"
    save(person, "missed", key=key, trail="/", solution=won_from(position_in(puzzle)))
    assert ask(person, "puzzles/missed")["puzzle"]["trail"] == ""
    save(person, "missed", key=key, trail="/", solution=won_from(position_in(puzzle)))
    assert ask(person, "puzzles/missed")["waiting"] == 0


def test_help_with_a_runs_puzzle_is_remembered_while_another_grade_is_played():
    person = Person()
    for number in (1, 2):
        progress = save(person, "run", grade="easy", number=number, trail="h", skip=False)
    assert (progress["run"]["easy"], progress["run_trails"]) == (1, {"easy": "h"})
    assert solve_run(person, "hard", 1)["clean"] == 1
    assert solve_run(person, "easy", 1)["clean"] == 1
    assert solve_run(person, "easy", 2)["clean"] == 2
    assert not Attempt.objects.exists()


def test_a_save_that_waited_is_not_given_to_the_next_person():
    person = Person().as_guest()
    assert refusal(person.api("progress/run", grade="easy", number=1, account=7)) == "not_allowed"
    assert save(person, "run", grade="easy", number=2, account=0)["run"]["easy"] == 3


def test_the_trend_of_chances_is_the_players_own_to_see():
    person, other = Person().as_guest(), Person().as_guest()
    for pair in [(person, other)] * 3 + [(other, person)] * 3:
        friends_play(*pair, SWINGS)

    def trend(is_own):
        return render_to_string(
            "learn/chances_trend.html", {"player": person.player, "is_own": is_own}
        )

    assert "18 of 24" in trend(True)
    assert "from 50% in the earlier half to 83%" in trend(True)
    assert (trend(True).count("<i>"), trend(True).count('class="missed"')) == (18, 6)
    assert not trend(False).strip()
