"""Compiles the kernels into a cache directory, or loads them from it. Also runs as a script."""

import sys
from pathlib import Path

from numba import config

from game.sim.position import Position
from game.sim.search import endgame, playouts
from game.sim.variants import CLASSIC

ENTRY_POINTS = (playouts.total_score, playouts.fill_leads, endgame.solve_after)
"""The kernels called from Python. Each is cached together with those that it calls."""


def compile_or_load(cache: Path) -> None:
    config.CACHE_DIR = str(cache)  # type: ignore[attr-defined]
    for entry_point in ENTRY_POINTS:
        entry_point.enable_caching()  # type: ignore[union-attr]
    # Argument types are the same in every variant, so one small use of each covers them all.
    position = Position.start(CLASSIC)
    move = position.safe_moves()[0]
    simulator = playouts.Simulator(position)
    simulator.leads([move])
    simulator.total_score(move, games=1, seed=0)
    endgame.Endgame(position).outcome(move, nodes=1)


if __name__ == "__main__":
    compile_or_load(Path(sys.argv[1]))
