"""The line to suggest, and what is known to come of it."""

from random import Random

from game.play.thinker import THINK_SECONDS
from game.sim.advice import best_of
from game.sim.position import Move, Position
from game.sim.search import ai_move, proved_outcome
from game.sim.solver import Outcome, solver_for

_HURRIED_SECONDS = 0.03


def exact_hint(position: Position, rng: Random) -> tuple[Move, Outcome]:
    """The fastest win, or else a draw, or else the longest defence."""
    verdicts = solver_for(position.variant).analyse(position)
    line = rng.choice(best_of(verdicts, lambda line: verdicts[line].merit))
    return (*line, position.colours_to_play[0]), verdicts[line].outcome


def searched_hint(
    position: Position, rng: Random, seconds_waited: float
) -> tuple[Move, Outcome | None]:
    """Searches on the caller's thread, so that no AI's reply waits for it. A late one hurries."""
    move = ai_move(position, "hard", rng, max(_HURRIED_SECONDS, THINK_SECONDS - seconds_waited))
    return move, proved_outcome(position, move)
