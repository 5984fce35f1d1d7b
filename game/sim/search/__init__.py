"""The AI of the 17- and 18-dot boards. Numba is not imported until `prepare` is called."""

from game.sim.search.levels import large_board_move, needs_search
from game.sim.search.loading import prepare

__all__ = ["large_board_move", "needs_search", "prepare"]
