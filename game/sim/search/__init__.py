"""The AI's move on any board. Numba is not imported until `prepare` is called."""

from game.sim.search.levels import (
    ai_move,
    large_board_move,
    needs_search,
    needs_table,
    proved_outcome,
)
from game.sim.search.loading import prepare

__all__ = [
    "ai_move",
    "large_board_move",
    "needs_search",
    "needs_table",
    "prepare",
    "proved_outcome",
]
