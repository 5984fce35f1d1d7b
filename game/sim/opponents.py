"""The simple and the perfect players. Each picks uniformly from its candidate moves."""

from random import Random
from typing import Literal

from game.sim.position import Move, Position
from game.sim.solver import solver_for
from game.sim.traps import traps

Level = Literal["easy", "medium", "hard"]


def random_candidates(position: Position) -> list[Move]:
    """Any safe move; any move at all when none is safe."""
    return position.safe_moves() or position.legal_moves()


def counting_candidates(position: Position) -> list[Move]:
    """The safe moves that leave most own safe lines minus the opponents' (their mean).

    For variants in which each seat owns a colour.
    """
    mover, seats = position.turn, position.variant.seats

    def lead(move: Move) -> int:
        after = position.play(*move)
        counts = [after.safe(colour).bit_count() for colour in range(seats)]
        return counts[mover] * seats - sum(counts)

    leads = {move: lead(move) for move in random_candidates(position)}
    best = max(leads.values())
    return [move for move, value in leads.items() if value == best]


def perfect_candidates(position: Position) -> list[Move]:
    """Every winning move or, in a lost position, those that resist longest. Six dots only."""
    verdicts = solver_for(position.variant).analyse(position)
    lines = [line for line, verdict in verdicts.items() if verdict.wins]
    if not lines:
        longest = max(verdict.ends_in for verdict in verdicts.values())
        lines = [line for line, verdict in verdicts.items() if verdict.ends_in == longest]
    return [(a, b, position.turn) for a, b in lines]


def trapping_candidates(position: Position) -> list[Move]:
    """Every winning move or, in a lost position, the best traps. Six dots only."""
    is_lost = not solver_for(position.variant).verdict(position).wins
    return (is_lost and traps(position)) or perfect_candidates(position)


def looseness(streak: int) -> float:
    """The chance that the streak opponent plays any safe line rather than a perfect one."""
    return 0.9 * 0.9**streak


def streak_move(position: Position, streak: int, rng: Random) -> Move:
    loose = rng.random() < looseness(streak)
    return rng.choice(random_candidates(position) if loose else perfect_candidates(position))


_SIX_DOT_LEVELS = {
    "easy": random_candidates,
    "medium": counting_candidates,
    "hard": trapping_candidates,
}


def six_dot_move(position: Position, level: Level, rng: Random) -> Move:
    return rng.choice(_SIX_DOT_LEVELS[level](position))
