from datetime import UTC, date, datetime
from itertools import combinations

import pytest

from game import limits
from game.sim.notation import write_game
from game.sim.puzzles import daily_puzzle, run_puzzle
from game.sim.solver import solver_for
from game.sim.variants import CLASSIC
from tests.learn.games import SWINGS


def ask(client, route, **query):
    return client.get(f"/api/{route}", params=query).json()


@pytest.mark.parametrize(("variant", "ends_in"), [("classic", 15), ("two-lines", 13)])
def test_every_first_line_loses(visit, variant, ends_in):
    rows = ask(visit(), "analysis", variant=variant)["lines"]
    assert rows == [
        {"line": list(line), "outcome": "loss", "wins": False, "ends_in": ends_in, "poison_for": []}
        for line in combinations(range(6), 2)
    ]


def test_rows_name_poison_for_both_sides(visit):
    answer = ask(visit(), "analysis", variant="classic", moves="0-1,3-4,0-2,3-5")
    rows = {tuple(row.pop("line")): row for row in answer["lines"]}
    assert len(rows) == 11
    assert rows[1, 2] == {"outcome": "loss", "wins": False, "ends_in": 1, "poison_for": [0]}
    assert rows[4, 5]["poison_for"] == [1]
    assert (answer["text"], answer["turn"], answer["safe"]) == ("AB DE AC DF", 0, [10, 10])


def test_a_finished_game_has_no_rows(visit):
    answer = ask(visit(), "analysis", moves="ab de ac df bc")
    assert (answer["lines"], answer["turn"], answer["loser"]) == ([], None, 0)
    assert answer["closed"] == [0, 1, 2]


@pytest.mark.parametrize(
    ("route", "query", "words"),
    [
        ("analysis", {"moves": "0-1,2-3,1-0"}, "Move 3, “1-0”, is a line that is already drawn."),
        ("analysis", {"moves": "0-1,2-9"}, "Move 2, “2-9”, must join two different dots"),
        ("analysis", {"moves": f"{SWINGS} AB"}, "Move 16, “AB”, comes after the game has ended."),
        ("analysis", {"moves": "AB " + "z" * 99}, f"Move 2, “{'z' * 20}…”, is not a line."),
        ("analysis", {"moves": "AB" + " " * 999}, "the limit is 1000 characters"),
        ("analysis", {"variant": "big"}, "too many dots"),
        ("position", {"moves": "AB x"}, "Move 2, “x”"),
        ("puzzles/run", {"grade": "fiendish"}, "“grade”"),
        ("puzzles/run", {"number": 0}, "from 1 to 1000000"),
        ("puzzles/reply", {"moves": ""}, "at least one move"),
        ("colouring", {"colours": "012"}, "Give 0, 1 or -"),
    ],
)
def test_bad_questions_are_refused_in_words(visit, route, query, words):
    response = visit().get(f"/api/{route}", params=query)
    assert (response.status_code, response.json()["error"]["code"]) == (400, "bad_request")
    assert words in response.json()["error"]["message"]


def test_another_process_serves_the_same_puzzles_without_their_answers(visit):
    visitor, asked_on = visit(), datetime.now(UTC).date()
    today = ask(visitor, "puzzles/daily")
    day = date.fromisoformat(today["date"])
    assert asked_on <= day <= datetime.now(UTC).date()
    assert today["position"]["text"] == write_game(daily_puzzle(day).position)
    assert set(today) == {"grade", "date", "position"}
    numbered = ask(visitor, "puzzles/run", grade="hard", number=40)
    assert numbered["position"]["text"] == write_game(run_puzzle("hard", 40).position)


def test_a_right_line_gets_one_answer_and_a_wrong_one_its_refutation(visit):
    visitor, position = visit(), run_puzzle("hard", 33).position
    for line, verdict in solver_for(CLASSIC).analyse(position).items():
        answer = ask(visitor, "puzzles/reply", moves=write_game(position.play(*line)))
        assert answer["wins"] == verdict.wins
        assert len(answer["positions"]) == (2 if verdict.wins else verdict.ends_in)
        assert answer["positions"][-1]["loser"] == (None if verdict.wins else position.turn)


def test_a_colouring_is_checked_completed_and_proved(visit):
    visitor = visit()
    five = ask(visitor, "colouring", colours="0110011010")
    assert (five["triangles"], five["proofs"]) == ([], [])
    six = ask(visitor, "colouring", colours="11---1---------")
    assert six["triangles"] == [[0, 1, 2]]
    assert (len(six["completed"]), len(six["proofs"])) == (15, 6)


@pytest.mark.django_db
def test_the_rate_limit_is_shared_and_leaves_room_for_a_class(client, settings, monkeypatch):
    limit = limits.ANALYSES_PER_ADDRESS
    assert limit.most / limit.seconds / 30 >= 5
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "ANALYSES_PER_ADDRESS", limit._replace(most=2, seconds=10**9))
    routes = ("analysis", "puzzles/daily", "analysis")
    responses = [client.get(f"/api/{route}", HTTP_HOST="localhost") for route in routes]
    assert [response.status_code for response in responses] == [200, 200, 429]
