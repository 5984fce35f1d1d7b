"""The browser's rules, AI and puzzles give the answers of the server's."""

import json
import shutil
import subprocess
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from game.learn.positions import snapshot
from game.offline.shell import game_data
from game.offline.solution import solution_json
from game.sim import opponents, puzzles
from game.sim.classes import representatives
from game.sim.notation import write_game
from game.sim.solver import solver_for
from game.sim.variants import CLASSIC
from tests.support.client import position_of
from tests.support.tools import require

pytestmark = pytest.mark.not_repeated

LEVELS = opponents.random_candidates, opponents.medium_candidates, opponents.hard_candidates


def as_json(value):
    return json.loads(json.dumps(value))


def in_node(kind, questions):
    require(shutil.which("node"), "Node", "apt install nodejs")
    given = {"solution": json.loads(solution_json()), "blanks": game_data()["blanks"]}
    done = subprocess.run(
        ["node", Path(__file__).with_name("in_node.js")],
        input=json.dumps({**given, "kind": kind, "questions": questions}),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def shown(described):
    """The part of a snapshot that a puzzle reads."""
    return as_json({key: described[key] for key in ("text", "moves", "turn", "poison", "closed")})


def test_it_agrees_with_the_solver_on_every_position_up_to_renaming():
    solver = solver_for(CLASSIC)
    # Renamed, or the browser would only be asked for the table's own rows.
    positions = [puzzles.renamed(each, str(n)) for n, each in enumerate(representatives(CLASSIC))]
    assert len(positions) == 2250
    answers = in_node("position", [each.moves for each in positions])
    for position, answer in zip(positions, answers, strict=True):
        verdicts = solver.analyse(position).items()
        expected = {
            "poison": [CLASSIC.lines_in(lines) for lines in position.poison],
            "outcomes": [(line, verdict.wins, verdict.ends_in) for line, verdict in verdicts],
            "levels": [sorted(move[:2] for move in level(position)) for level in LEVELS],
            "reply": puzzles.best_reply(position)[:2],
        }
        assert answer == as_json(expected), write_game(position)


def test_it_agrees_with_the_server_on_the_puzzle_of_each_day_and_number():
    days = [date(2026, 12, 20) + timedelta(each) for each in range(500)]
    wanted = [("puzzles/daily", {"date": str(day)}, puzzles.daily_puzzle(day)) for day in days]
    wanted += [
        ("puzzles/run", {"grade": grade, "number": number}, puzzles.run_puzzle(grade, number))
        for grade, found in puzzles.catalogue().items()
        for number in range(1, len(found) + 10)
    ]
    answers = in_node("route", [each[:2] for each in wanted])
    for (_, query, puzzle), answer in zip(wanted, answers, strict=True):
        assert answer["grade"] == puzzle.grade, query
        assert shown(answer["position"]) == shown(snapshot(puzzle.position)), query


@pytest.mark.django_db
def test_it_agrees_with_the_server_on_the_reply_to_any_line(client):
    starts = [puzzles.run_puzzle(grade, 30).position for grade in puzzles.catalogue()]
    tries = [write_game(each.play(*move)) for each in starts for move in each.legal_moves()]
    answers = in_node("route", [("puzzles/reply", {"moves": moves}) for moves in tries])
    assert sum(answer["wins"] for answer in answers) == len(starts)
    for moves, answer in zip(tries, answers, strict=True):
        expected = client.get("/api/puzzles/reply", {"moves": moves}).json()
        assert answer["wins"] == expected["wins"]
        assert [*map(shown, answer["positions"])] == [*map(shown, expected["positions"])]


def any_message(state, rng):
    ply = len(state["moves"])
    if state["result"]:
        undoes = state["result"]["reason"] == "closed" and rng.random() < 0.3
        return {"type": "undo", "ply": ply} if undoes else {"type": "rematch"}
    kind = rng.choices(["move", "undo", "resign"], [30, 3 * bool(ply), 1])[0]
    line = rng.choice(position_of(state).legal_moves())[:2]
    return {
        "type": kind,
        **{"move": {"ply": ply, "line": line}, "undo": {"ply": ply}}.get(kind, {}),
    }


def test_it_agrees_with_the_referee_on_a_series_on_one_device(visit):
    player, rng = visit(), Random(1)
    state, messages, states = player.create("local"), [], []
    for _ in range(150):
        messages.append(any_message(state, rng))
        state = player.post(f"/api/games/{state['id']}/messages", messages[-1]).json()
        state = player.state(state["next"]) if state["next"] else state
        states.append(state)
    assert {each["result"]["reason"] for each in states if each["result"]} == {"closed", "resigned"}
    # Nothing on the page reads these of a game on one device.
    unread = dict.fromkeys(["id", "latest", "revision", "seats", "host", "waited_ms"])
    for expected, answer in zip(states, in_node("series", [messages])[0], strict=True):
        expected["closed_lines"].sort()
        assert answer | unread == expected | unread
