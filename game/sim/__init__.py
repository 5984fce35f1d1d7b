"""The rules of Sim and the programs that play it. No Django; randomness is passed in.

The names below are the public library, whose manual is docs/programmers/library.md.
"""

from game.sim.library import LEVELS, analyse, choose_move, positions, variant, verdict
from game.sim.notation import BadNotation, read_game, write_game
from game.sim.position import IllegalMove, Position
from game.sim.solver import Solution, TooLarge, Verdict, solve
from game.sim.svg import to_svg
from game.sim.variants import BadVariant, Variant, board

__all__ = [
    "LEVELS",
    "BadNotation",
    "BadVariant",
    "IllegalMove",
    "Position",
    "Solution",
    "TooLarge",
    "Variant",
    "Verdict",
    "analyse",
    "board",
    "choose_move",
    "positions",
    "read_game",
    "solve",
    "to_svg",
    "variant",
    "verdict",
    "write_game",
]
