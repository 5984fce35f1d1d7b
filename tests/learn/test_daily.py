"""The daily puzzle by the player's own date: the archive, runs, the calendar and the others."""

from datetime import UTC, date, datetime, time, timedelta
from types import SimpleNamespace

import pytest

from game.models import Attempt
from game.sim.notation import write_game
from game.sim.puzzles import daily_puzzle
from tests.learn.support import ask, refusal, save, won_from
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def day(number):
    return date(2026, 3, 1) + timedelta(number - 1)


@pytest.fixture(autouse=True)
def set_time(monkeypatch):
    def set_to(number, hour=8):
        clock = SimpleNamespace(now=lambda: datetime.combine(day(number), time(hour), UTC))
        for module in ("days", "actions.progress"):
            monkeypatch.setattr(f"game.learn.{module}.timezone", clock)

    set_to(10)
    return set_to


def solve(person, number, on=None, trail=""):
    body = {"date": str(day(number)), "played_on": str(day(on or number)), "trail": trail}
    return save(person, "daily", **body, solution=won_from(daily_puzzle(day(number)).position))


def figures(person, number):
    daily = ask(person, "progress", date=day(number))["daily"]
    return daily["in_a_row"], daily["best"], daily["days"]


def marks(person):
    days = ask(person, "progress/calendar")["days"]
    return {date.fromisoformat(key).day: mark for key, mark in days.items()}


@pytest.mark.parametrize(("hour", "latest"), [(0, 10), (9, 10), (10, 11), (23, 11)])
def test_a_day_can_be_had_once_it_has_begun_somewhere(set_time, hour, latest):
    set_time(10, hour)
    person = Person()
    assert ask(person, "puzzles/daily")["date"] == str(day(10))
    for wanted in (date.min, day(1), day(latest)):
        puzzle = ask(person, "puzzles/daily", date=wanted)
        assert puzzle["date"] == str(wanted)
        assert puzzle["position"]["text"] == write_game(daily_puzzle(wanted).position)
    for wrong in (day(latest + 1), date.max, "2026-02-30", "soon"):
        for route in ("puzzles/daily", "progress", "progress/calendar"):
            assert refusal(person.get(f"/api/{route}?date={wrong}")) == "bad_request"
        assert refusal(person.api("progress/daily", date=str(wrong))) == "bad_request"
    assert refusal(person.api("progress/daily", date="2024-12-31")) == "bad_request"


def test_the_archive_fills_the_calendar_but_mends_no_run():
    person = Person()
    for number, trail in ((3, ""), (4, "x"), (5, "/h"), (8, ""), (10, "")):
        solve(person, number, trail=trail)
    solve(person, 9, on=10)
    save(person, "daily", date=str(day(7)), played_on=str(day(10)), trail="x")
    assert figures(person, 10) == (1, 3, 6)
    assert marks(person) == {
        **{3: "first_try", 4: "solved", 5: "solved", 7: "tried"},
        **{8: "first_try", 9: "later", 10: "first_try"},
    }


def test_a_solution_that_waited_in_a_browser_counts_for_its_day(set_time):
    person = Person()
    solve(person, 9, on=10)
    for number in (8, 9, 9, 10):
        solve(person, number)
    solve(person, 8, on=10)
    assert figures(person, 10) == (3, 3, 3)
    set_time(42)
    solve(person, 11)
    assert marks(person)[11] == "later"


def test_a_merge_keeps_the_day_that_either_solved_in_time():
    guest, owner = Person(), Person().signed_up("Ada")
    solve(guest, 9)
    solve(guest, 8, on=9)
    solve(owner, 9, on=10)
    solve(owner, 10)
    guest.logged_in("Ada").post("/account/bring", {"answer": "yes"})
    assert marks(owner) == {8: "later", 9: "first_try", 10: "first_try"}


def with_days_in_utc(*numbers):
    person = Person().as_guest()
    for number in numbers:
        Attempt.objects.create(player=person.player, kind="daily", key=day(number), is_solved=True)
    return person


def test_a_stored_run_goes_on_where_the_own_day_is_ahead_of_utc(set_time):
    """Eight in the morning in Tokyo is 23:00 UTC of the day before."""
    person = with_days_in_utc(7, 8, 9)
    set_time(10, 23)
    assert figures(person, 11) == (3, 3, 3)
    solve(person, 11)
    set_time(11, 23)
    solve(person, 12)
    assert figures(person, 12) == (5, 5, 5)
    set_time(13, 23)
    assert figures(person, 14) == (0, 5, 5), "and no later day is forgiven"


def test_a_stored_run_goes_on_where_the_own_day_is_behind_utc(set_time):
    person = with_days_in_utc(7, 8, 9)
    set_time(10, 1)
    assert figures(person, 9) == (3, 3, 3)
    solve(person, 10)
    assert figures(person, 10) == (4, 4, 4)


def test_a_stored_run_that_had_lapsed_stays_so(set_time):
    person = with_days_in_utc(7, 8, 9)
    set_time(11)
    assert figures(person, 11) == (0, 3, 3)
    solve(person, 11)
    assert figures(person, 11) == (1, 3, 4)


def test_days_that_a_browser_handed_over_are_in_the_calendar():
    person = Person()
    save(person, "carry-over", days=5, in_a_row=2, solved_on=str(day(9)))
    solve(person, 10)
    assert marks(person) == {8: "solved", 9: "solved", 10: "first_try"}
    assert figures(person, 10) == (3, 3, 6)


def test_others_are_counted_once_and_the_asker_not_at_all():
    asker, quick = Person(), Person()
    for person in (asker, quick, quick):
        solve(person, 10, trail="//")
    solve(Person(), 10, trail="/x")
    solve(Person(), 10, trail="h")
    solve(Person(), 9)
    save(Person(), "daily", date=str(day(10)), trail="x")
    assert ask(asker, "progress/calendar")["others"] == {"tried": 4, "first_try": 1}
    assert ask(Person(), "progress/calendar")["others"] == {"tried": 5, "first_try": 2}
    assert ask(asker, "progress/calendar", date=day(9))["others"] == {"tried": 1, "first_try": 1}
