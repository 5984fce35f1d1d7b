"""Tables in the data folder, the route that tells of them, and `sixdots solve`."""

import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from game.play import preparation, solutions
from game.sim.solver import solvers
from game.sim.solving import store
from game.sim.variants import board
from tests.support.server import SEARCH_CACHE
from tests.support.services import wait_until

SMALL = board(4, "avoid", "triangle", one_pen=True)
ITS_SOLUTION = ("second", 5, 7)

IN_A_SERVER = """
import sys
from pathlib import Path
from random import Random
from game.sim.position import Position
from game.sim.search import ai_move
from game.sim.solving.store import load_or_solve
from game.sim.variants import variant_named

children = []
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and children.append(event))
variant = variant_named("7-avoid-triangle")
assert load_or_solve(variant, *map(Path, sys.argv[1:])) == ("second", 19, 77_608)
ai_move(Position.start(variant), "hard", Random(0), seconds=0)
assert "numba" not in sys.modules
print(len(children))
"""
WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = None
from pathlib import Path
from random import Random
import pytest
from game.sim.position import Position
from game.sim.search import ai_move
from game.sim.solver import TooLarge, solve
from game.sim.solving.store import load_or_solve
from game.sim.variants import CLASSIC, board

assert solve(CLASSIC) == ("second", 15, 2250)
assert solve(board(7, one_pen=True)) == ("second", 13, 107)
assert load_or_solve(board(8), *map(Path, sys.argv[1:])) == (None, None, None)
ai_move(Position.start(board(8)), "hard", Random(0), seconds=1)
with pytest.raises(TooLarge, match="needs Numba"):
    solve(board(9))
"""


@pytest.fixture
def run(pytestconfig, tmp_path):
    def printed_by(script):
        command = [sys.executable, "-c", script, tmp_path / "solved", SEARCH_CACHE]
        done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return printed_by


@pytest.fixture
def children(monkeypatch):
    started, run_child = [], store.run_child

    def counted(*arguments, **options):
        started.append(arguments)
        return run_child(*arguments, **options)

    monkeypatch.setattr(store, "run_child", counted)
    return started


@pytest.fixture
def data_dir(settings, tmp_path, monkeypatch):
    """Of a server that has solved nothing yet."""
    settings.DATA_DIR = tmp_path
    (tmp_path / "search-cache").symlink_to(SEARCH_CACHE)
    monkeypatch.setattr(solutions, "_solving", {})
    return tmp_path


def test_two_processes_solve_a_board_once_and_neither_loads_numba(run):
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(run, [IN_A_SERVER] * 2)) == ["0", "1"]


def test_without_numba_the_tables_are_the_same_and_nothing_is_guessed(run):
    run(WITHOUT_NUMBA)


def test_a_damaged_misplaced_or_outdated_file_is_made_again(tmp_path, children, monkeypatch):
    def load():
        solvers.pop(SMALL, None)
        assert store.load_or_solve(SMALL, tmp_path, SEARCH_CACHE) == ITS_SOLUTION
        assert solvers[SMALL].solution == ITS_SOLUTION
        return len(children)

    assert (load(), load()) == (1, 1)
    path = tmp_path / f"{SMALL.id}.npz"
    whole, scores = path.read_bytes(), solvers[SMALL].table.scores.tobytes()
    for count, damaged in enumerate((b"", whole[:-40], whole.replace(scores, scores[::-1])), 2):
        path.write_bytes(damaged)
        assert (load(), load()) == (count, count)

    assert store._read(path, SMALL) and not store._read(path, board(4, "make", one_pen=True))
    monkeypatch.setattr(store, "source_digest", lambda: "of another version")
    assert not store._read(path, SMALL)


def test_a_folder_that_cannot_be_written_costs_only_a_warning(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert store.load_or_solve(SMALL, tmp_path / "file/solved", SEARCH_CACHE) == ITS_SOLUTION
    assert "Cannot keep the solution" in caplog.text


def test_a_failure_is_tried_again_but_not_at_once(data_dir, monkeypatch):
    variant, now = board(6, one_pen=True), [0]
    monkeypatch.setattr(preparation, "monotonic", lambda: now[0])
    with monkeypatch.context() as broken:
        broken.setattr(store, "CHILD_TIMEOUT_SECONDS", 0)
        failed = solutions.work_out(variant)
        assert isinstance(failed.exception(), subprocess.TimeoutExpired)
    assert solutions.work_out(variant) is failed and not solutions.is_worked_out(variant)
    now[0] = preparation.RETRY_SECONDS
    assert solutions.work_out(variant).result() == ("first", 10, 38)
    assert solutions.is_worked_out(variant)


@pytest.mark.django_db
def test_the_route_says_that_it_is_working_and_then_what_the_command_prints(
    client, data_dir, children
):
    for name, expected in {
        "6-avoid-square": {"winner": "second", "ends_on": 13, "positions": 3550},
        "8-make-triangle": {"winner": "first", "ends_on": None, "positions": None},
    }.items():
        # Until it is let go, as when another board is being solved.
        with store._one_child[True], store._one_child[False]:
            for response in [client.get(f"/api/boards/{name}") for _ in range(3)]:
                assert (response.status_code, response["Retry-After"]) == (202, "1")
                assert response.json() == {**dict.fromkeys(expected), "working": True}
        wait_until(lambda: client.get(f"/api/boards/{name}").status_code == 200, 300)  # noqa: B023
        printed = io.StringIO()
        call_command("solve", name, "--json", stdout=printed)
        assert client.get(f"/api/boards/{name}").json() == expected
        assert json.loads(printed.getvalue()) == expected
    assert len(children) == 2


@pytest.mark.django_db
def test_the_route_answers_the_rest_at_once_and_starts_nothing(client, data_dir):
    def answer(name):
        return tuple(client.get(f"/api/boards/{name}").json().values())

    assert answer("5-make-triangle") == ("first", 7, 135)
    assert answer("6-avoid-triangle") == answer("classic") == ("second", 15, 2250)
    assert answer("big") == (None, None, None)
    for name in ("9-avoid-triangle", "3-make-star", "6-avoid-circle", "7" * 500):
        assert client.get(f"/api/boards/{name}").json()["error"]["code"] == "bad_request"
    assert not solutions._solving


def test_the_command_shows_its_progress_apart_from_its_answer(data_dir):
    out, err = io.StringIO(), io.StringIO()
    call_command("solve", "9-avoid-path", stdout=out, stderr=err)
    assert out.getvalue().startswith("9-avoid-path: the ")
    shares = [int(row.split("]")[1].split("%")[0]) for row in err.getvalue().splitlines()]
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 100


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["10-avoid-triangle"], "4 to 9 dots"),
        (["7-avoid-circle"], "The shape is one of"),
        (["big"], "too many"),
        (["classic", "--memory", "0"], "--memory is from"),
        (["8-avoid-four", "--every-position", "--memory", "16"], "do not fit"),
    ],
)
def test_the_command_says_what_is_wrong(data_dir, arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        call_command("solve", *arguments, stderr=io.StringIO())
