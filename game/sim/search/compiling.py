"""Compiles the kernels into a cache directory, or loads them from it. Also runs as a script."""

import sys
from pathlib import Path

from game.sim.kernel import keep_in
from game.sim.position import Position
from game.sim.search import endgame, playouts
from game.sim.solving.compiled import COMPILED
from game.sim.solving.proof import search_on
from game.sim.solving.prover import Prover
from game.sim.variants import CLASSIC

ENTRY_POINTS = {
    "large": (playouts.total_score, playouts.fill_leads, endgame.solve_after),
    "small": (COMPILED.find_steps, COMPILED.find_symmetries, search_on),
}
"""The kernels that each search calls from Python."""


def compile_or_load(cache: Path, search: str) -> None:
    keep_in(cache, *ENTRY_POINTS[search])
    # Argument types are the same in every variant, so one small use of each covers them all.
    if search == "small":
        Prover(CLASSIC, memory_bytes=1024).ask(0, seat_that_may_draw=0).answer(visits=1)
        return
    position = Position.start(CLASSIC)
    move = position.safe_moves()[0]
    simulator = playouts.Simulator(position)
    simulator.leads([move])
    simulator.total_score(move, games=1, seed=0)
    endgame.Endgame(position).outcome(move, nodes=1)


if __name__ == "__main__":
    compile_or_load(Path(sys.argv[1]), sys.argv[2])
