"""The line to suggest, and what is known to come of it."""

from random import Random

from game.play.thinker import Thinker
from game.sim.position import Move, Position
from game.sim.solver import Outcome, solver_for


def exact_hint(position: Position, rng: Random) -> tuple[Move, Outcome]:
    """The fastest win, or else a draw, or else the longest defence."""
    verdicts = solver_for(position.variant).analyse(position)
    best = max(verdicts.values(), key=lambda verdict: verdict.merit)
    line = rng.choice([line for line, verdict in verdicts.items() if verdict == best])
    return (*line, position.colours_to_play[0]), best.outcome


def searched_hint(
    position: Position, thinker: Thinker, seconds_waited: float
) -> tuple[Move, Outcome | None]:
    """On a board that is not solved, only a line that ends the game has a known outcome."""
    move = thinker.hint(position, seconds_waited)
    ending = position.play(*move).ending
    if ending is None:
        return move, None
    if ending.loser is None:
        return move, "draw"
    return move, "loss" if ending.loser == position.turn else "win"
