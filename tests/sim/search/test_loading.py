"""Each test starts a new interpreter, because a process prepares only once."""

import subprocess
import sys

import pytest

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
from benchmarks.arena import MATCH_UPS, play_match
from game.sim.search import large_board_move, loading, prepare

with ThreadPoolExecutor() as pool:
    list(pool.map(prepare, [Path(sys.argv[1])] * 3))
assert loading.is_ready()
for variant, opponent, _ in MATCH_UPS:
    play_match(variant, partial(large_board_move, seconds=0.002), "hard", opponent, [0])

from game.sim.search.compiling import ENTRY_POINTS

for kernel in ENTRY_POINTS:
    assert kernel.stats.cache_hits and not kernel.stats.cache_misses, "compiled in this process"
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


def test_a_child_compiles_and_a_damaged_cache_is_discarded(run, tmp_path):
    assert run(PREPARE_AND_PLAY, tmp_path) == ""
    compiled = list(tmp_path.rglob("*.nbc"))
    assert compiled
    for path in compiled:
        path.write_bytes(path.read_bytes()[:100])

    assert "compiling afresh" in run(PREPARE_AND_PLAY, tmp_path)
    assert not any(path.exists() for path in compiled)
