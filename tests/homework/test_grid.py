"""Who understood: chances, mistakes, a pupil's games and the spreadsheet."""

import csv
import io
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.homework.queries.grid import Row
from game.models import ChanceTotals, Mistake
from game.sim.notation import read_game
from game.sim.variants import CLASSIC
from tests.events.classroom import Classroom, ok
from tests.homework.school import SchoolClass, beat_ai, solve_puzzle
from tests.learn.games import SWINGS
from tests.learn.support import ask, friends_play
from tests.support.people import Person

pytestmark = pytest.mark.django_db

RENAMED = SWINGS.translate(str.maketrans("ABCDEF", "FEDCBA"))


def chances(row):
    return row["chances_taken"], row["chances_offered"]


def test_the_grid_adds_up_what_each_games_own_count_says():
    school = SchoolClass("Ada", "Bo", "Cy")
    ada, bo, _cy = school.devices.values()
    games = [friends_play(ada, bo, SWINGS), friends_play(bo, ada, RENAMED), beat_ai(ada, "easy")]
    beat_ai(ada, "easy", with_hint=True)
    counted = [ask(ada, f"games/{game}/chances") for game in games]
    expected = tuple(sum(each[field] for each in counted) for field in ("taken", "offered"))
    assert chances(school.row("Ada")) == expected and 0 < expected[0] < expected[1]
    assert (school.row("Ada")["games"], chances(school.row("Cy"))) == (3, (0, 0))


def test_a_position_is_the_same_mistake_whatever_its_dots_are_called():
    school = SchoolClass("Ada", "Bo")
    ada, bo = school.devices.values()
    friends_play(ada, bo, SWINGS)
    friends_play(bo, ada, RENAMED)
    bo.resign(friends_play(ada, bo, SWINGS[:17]))
    assert school.grid()["mistakes"] == [
        {"moves": SWINGS[:14], "count": 3},
        {"moves": SWINGS[:23], "count": 2},
    ]
    page = f"/class/{school.id}/positions/{Mistake.objects.get(count=2).pk}"
    assert page in school.teacher.text(f"/class/{school.id}/progress")
    question, answer = (school.teacher.get(page + query).context for query in ("", "?answer"))
    rows = ask(Person(), "analysis", moves=SWINGS[:23])["lines"]
    winning = ["".join("ABCDEF"[dot] for dot in row["line"]) for row in rows if row["wins"]]
    assert (question["winning"], answer["winning"]) == ("", ", ".join(winning))
    other = SchoolClass("Cy", name="8A")
    assert other.teacher.get(page.replace(f"/{school.id}/", f"/{other.id}/", 1)).status_code == 404


def test_a_kept_class_brings_its_games_once():
    teacher = Person().signed_up("Ms Lovelace")
    room = Classroom("Ada", "Bo", host=teacher)
    room.control("start")
    room.ready()
    room.pair()
    room.draw("Ada", *(move[:2] for move in read_game(CLASSIC, SWINGS).moves))
    game = room.game("Ada")["id"]
    group = teacher.post(f"/j/{room.code}/keep").url.split("/")[2]
    for do in ("void", "count"):
        room.control(do, game=game)
        grid = ok(teacher.get(f"/api/groups/{group}/progress"))
        assert [row["games"] for row in grid["pupils"]] == [1, 1]
        assert [each["count"] for each in grid["mistakes"]] == [1, 1]
    page = teacher.text(f"/class/{group}/progress/{grid['pupils'][0]['id']}")
    assert f"/g/{game}/review" in page
    assert teacher.get(f"/g/{game}/review").status_code == 200


def test_a_teacher_opens_the_review_of_a_game_played_at_home():
    school = SchoolClass("Ada")
    review = f"/g/{beat_ai(school.devices['Ada'], 'easy')}/review"
    assert review in school.teacher.text(f"/class/{school.id}/progress/{school.ids['Ada']}")
    assert school.teacher.get(review).status_code == 200


@pytest.mark.parametrize(
    ("latest", "trend"),
    [
        ([[0, 2]] * 2 + [[2, 2]] * 3, None),
        ([[1, 2]] * 3 + [[2, 2]] * 3, "up"),
        ([[2, 2]] * 3 + [[1, 2]] * 3, "down"),
        ([[5, 7]] * 5 + [[6, 7]], "steady"),
    ],
)
def test_the_trend_compares_two_halves(latest, trend):
    assert Row(None, ChanceTotals(latest=latest), []).trend == trend


def test_the_grid_reads_no_game_and_asks_no_more_for_more_pupils():
    counts = []
    for names in (["Ada"], ["Ada", "Bo", "Cy"]):
        school = SchoolClass(*names, name=f"Year {len(names)}")
        for count, pupil in enumerate(school.devices.values(), 1):
            school.set("puzzles", count=count)
            solve_puzzle(pupil, "easy", 1)
            beat_ai(pupil, "easy")
        with CaptureQueriesContext(connection) as queries:
            school.grid()
        assert not [query for query in queries if "game_game" in query["sql"]]
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(("separator", "delimiter"), [("comma", ","), ("semicolon", ";")])
def test_the_spreadsheet_is_named_after_the_class_and_keeps_text_as_text(separator, delimiter):
    school = SchoolClass("Zoë", "Ada", name="कक्षा 7/B")
    school.set("puzzles", count=3)
    task = school.set("question", question="=Why?", due="2020-01-01")
    solve_puzzle(school.devices["Ada"], "easy", 1)
    ok(school.devices["Ada"].api(f"tasks/{task}/answer", answer='=1+1; "so",\nyes'))
    file = school.teacher.get(f"/api/groups/{school.id}/progress.csv", {"separator": separator})
    assert unquote(file["Content-Disposition"]).endswith(f"कक्षा-7-B-{timezone.localdate()}.csv")
    head, *rows = csv.reader(io.StringIO(file.content.decode("utf-8-sig")), delimiter=delimiter)
    assert head[-2:] == ["Solve 3 easy puzzles (2090-01-15) /3", "'=Why? (2020-01-01)"]
    assert rows == [
        ["Ada", "0", "0", "0", "", "", "1", "1", '\'=1+1; "so",\nyes'],
        ["Zoë", "0", "0", "0", "", "", "1", "0", ""],
    ]
