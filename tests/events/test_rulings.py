"""A dropped pupil's game, void results and removed pupils."""

import csv

import pytest

from game.models import Game
from tests.events.classroom import code_of, ok, started
from tests.support.people import Person

pytestmark = pytest.mark.django_db

OPENING = ((0, 1), (2, 3))


def dropped(wait, **options):
    """Ada starts, and her tablet dies on her second turn."""
    room = started("Ada", "Bo", **options)
    assert room.to_move("Ada") == "Ada"
    room.draw("Ada", *OPENING)
    wait(16), ok(room.send("Bo", "ping"))
    assert room.sweep("Ada")["held_for"] == 0
    return room


def test_a_held_game_keeps_its_clock_and_goes_on_from_another_tablet(wait):
    room = dropped(wait, clock={"seconds": 60})
    wait(900)
    held = room.sweep("Ada")
    assert (held["status"], held["paused"], held["clock"]["running"]) == ("playing", True, False)
    assert 35_000 < held["seats"][0]["clock_ms"] <= 44_250
    assert code_of(room.send("Bo", "claim")) == "not_allowed"

    room.pupils["Ada"] = Person()
    ok(room.post("Ada", "reclaim", name="Ada")), room.control("approve", "Ada")
    assert code_of(room.send("Ada", "move", ply=2, line=(0, 2))) == "paused"
    ok(room.send("Ada", "ping")), ok(room.send("Bo", "ping"))
    assert room.sweep("Ada")["held_for"] is None
    room.draw("Ada", (0, 2))
    assert 30_000 < room.game("Ada")["seats"][0]["clock_ms"] <= held["seats"][0]["clock_ms"]
    assert room.scores() == {"Ada": (0, 0), "Bo": (0, 0)}


def test_a_pause_and_a_hold_do_not_end_each_other(wait):
    room = dropped(wait)
    room.control("pause"), wait(7200)
    assert Game.objects.get().due_at is None
    room.control("resume")
    assert room.sweep("Ada")["held_for"] == 0
    room.control("pause"), ok(room.send("Ada", "ping")), ok(room.send("Bo", "ping"))
    assert room.sweep("Ada")["paused"]
    room.control("resume")
    assert not room.sweep("Ada")["paused"]


def test_the_teacher_gives_the_win_only_against_whoever_is_away(wait):
    room = dropped(wait)
    game = room.game("Ada")["id"]
    assert code_of(room.post("Bo", "control", do="forfeit", game=game)) == "not_allowed"
    assert code_of(room.post(room.host, "control", do="forfeit", game=game, seat=1))
    for _ in range(2):
        room.control("forfeit", game=game, seat=0)
    assert room.scores() == {"Ada": (0, 1), "Bo": (1, 0)}


def test_a_hold_that_nobody_decides_ends_after_an_hour_with_no_result(wait):
    room = dropped(wait)
    wait(3600)
    assert room.sweep("Ada")["aborted"] == "abandoned"
    assert (room.scores()["Ada"], Game.objects.get().due_at) == ((0, 0), None)


def test_a_game_against_the_ai_is_held_if_it_has_a_clock(wait):
    room = started("Ada", clock={"seconds": 60})
    wait(15), room.pair(), room.draw("Ada", next(
        line for line in OPENING if [*line, 0] not in room.game("Ada")["moves"]
    ))  # fmt: skip
    wait(16), room.sweep("Ada"), wait(600)
    assert room.sweep("Ada")["held_for"] == 1


def played(*losers, **options):
    room, games = started("Ada", "Bo", **options), []
    for loser in losers:
        games.append(room.game("Ada")["id"])
        room.lose(loser), room.ready(), room.pair()
    return room, games


def test_a_void_result_counts_for_nobody_until_it_is_counted_again():
    arena, games = played("Bo", "Bo", "Ada", "Bo", kind="arena")
    for _ in range(2):
        arena.control("void", game=games[2])
    assert arena.scores() == {"Ada": (3, 0), "Bo": (0, 3)}
    assert arena.member("Ada")["points"] == 2 + 2 + 4
    assert ok(arena.pupils["Bo"].get(f"/api/games/{games[2]}"))["void"]
    assert arena.control("end")["summary"]["played"] == 3
    assert arena.control("count", game=games[2])["summary"]["played"] == 4
    assert [each["points"] for each in arena.state()["members"]] == [6, 2]


def test_only_a_host_voids_and_only_a_result_of_her_own_event():
    (room, [game]), (_, [foreign]) = played("Bo"), played("Bo")
    unfinished = room.game("Ada")["id"]
    tries = ((room.host, unfinished), (room.host, foreign), (room.host, None), ("Bo", game))
    codes = [code_of(room.post(who, "control", do="void", game=each)) for who, each in tries]
    assert codes == ["not_allowed", "not_found", "not_found", "not_allowed"]


def spreadsheet(room):
    text = room.host.get(f"/api/events/{room.code}/results.csv").content.decode("utf-8-sig")
    return [row[:4] for row in csv.reader(text.splitlines()[1:])]


def test_a_removed_pupil_stays_in_the_results_for_as_long_as_their_games_count():
    room, _ = played("Bo", "Ada", "Ada")
    [former] = room.control("remove", "Bo")["former"]
    assert (former["name"], former["rank"], former["wins"]) == ("Bo", None, 2)
    assert spreadsheet(room) == [["Ada", "1", "1", "2"], ["Bo", "", "2", "1"]]
    page = room.host.get(f"/j/{room.code}/results")
    assert [(rank, name) for rank, name, _ in page.context["rows"]] == [(1, "Ada"), (None, "Bo")]
    assert page.content.decode().count('data-do="void"') == 3

    assert not room.control("remove", "Bo", void=True)["former"]
    assert spreadsheet(room) == [["Ada", "1", "0", "0"]]
