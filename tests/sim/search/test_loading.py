"""Each test starts a new interpreter, because a process prepares only once."""

import subprocess
import sys

import pytest

from tests.support.server import SEARCH_CACHE

IMPORT_ONLY = """
import sys
from random import Random
from game.sim.position import Position
from game.sim.search import large_board_move
from game.sim.variants import BIG

large_board_move(Position.start(BIG), "hard", Random(0), 0.25)
assert "numba" not in sys.modules
"""

PREPARE_AND_PLAY = """
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tests.support.ai_matches import MATCH_UPS, play_match
from game.sim.search import large_board_move, loading, prepare

with ThreadPoolExecutor() as pool:
    list(pool.map(prepare, [Path(sys.argv[1])] * 3))
assert loading.is_ready()
for variant, opponent, _ in MATCH_UPS:
    play_match(variant, partial(large_board_move, seconds=0.002), "hard", opponent, [0])

from game.sim.search.compiling import ENTRY_POINTS

for kernel in ENTRY_POINTS["large"]:
    assert kernel.stats.cache_hits and not kernel.stats.cache_misses, "compiled in this process"
"""

FAIL_IN_EACH_WAY_THEN_PLAY = """
import errno, resource, subprocess, sys
from pathlib import Path
from random import Random
import pytest
from game.sim.position import Position
from game.sim.search import large_board_move, loading, prepare
from game.sim.variants import BIG

cache = Path(sys.argv[1])
compiled = set(cache.rglob("*.nbc"))
children, unopenable = [], None

def watch(event, arguments):
    if event == "subprocess.Popen" and "game.sim.search.compiling" in arguments[1]:
        children.append(arguments)
    if event == "open" and unopenable and unopenable in str(arguments[0]):
        raise OSError(errno.EMFILE, "Too many open files")

def fails_with(kind):
    with pytest.raises(kind):
        prepare(cache)
    assert not loading.is_ready()

sys.addaudithook(watch)
patience, loading.COMPILE_TIMEOUT_SECONDS = loading.COMPILE_TIMEOUT_SECONDS, 0
fails_with(subprocess.TimeoutExpired)
loading.COMPILE_TIMEOUT_SECONDS = patience

limits = resource.getrlimit(resource.RLIMIT_NOFILE)
for files in (3, 4, 5):
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, limits[1]))
    fails_with(OSError)
resource.setrlimit(resource.RLIMIT_NOFILE, limits)

children.clear()
# Twice in the middle of importing Numba, and once in reading the cache.
for unopenable in ("executionengine", "controlflow", ".nbi"):
    fails_with(OSError)
unopenable = None

prepare(cache)
assert loading.is_ready()
large_board_move(Position.start(BIG), "hard", Random(0), 0.01)
assert len(children) == 1
assert compiled and all(path.exists() for path in compiled)
"""

WITHOUT_NUMBA = """
import sys
from pathlib import Path
from game.sim.search import loading, prepare

sys.modules["numba"] = None
prepare(Path(sys.argv[1]))
assert not loading.is_ready()
"""


@pytest.fixture
def run(pytestconfig):
    def warnings_from(script, *arguments):
        command = [sys.executable, "-c", script, *arguments]
        done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stderr

    return warnings_from


def test_playing_before_prepare_leaves_numba_alone(run):
    assert run(IMPORT_ONLY) == ""


def test_prepare_succeeds_after_failures_and_repeats_no_work(run):
    run(FAIL_IN_EACH_WAY_THEN_PLAY, SEARCH_CACHE)


def test_a_platform_without_numba_is_told_so(run, tmp_path):
    assert "Numba is not installed" in run(WITHOUT_NUMBA, tmp_path)


def test_a_child_compiles_and_a_damaged_cache_is_discarded(run, tmp_path):
    assert run(PREPARE_AND_PLAY, tmp_path) == ""
    compiled = list(tmp_path.rglob("*.nbc"))
    assert compiled
    for path in compiled:
        path.write_bytes(path.read_bytes()[:100])

    assert "compiling afresh" in run(PREPARE_AND_PLAY, tmp_path)
    assert not any(path.exists() for path in compiled)
