"""What each line of a six-dot game did to its outcome, and why, where there is a simple why."""

from itertools import accumulate
from typing import Literal, NamedTuple

from game.sim.opponents import counting_candidates, perfect_candidates
from game.sim.position import Move, Position
from game.sim.solver import solver_for
from game.sim.variants import Line

Effect = Literal["kept", "threw", "resisted", "hastened"]
"""From a won position a line keeps or throws the win. From a lost one it resists as long as
any, or hastens the end."""


class Miscount(NamedTuple):
    """Every line with the best count of safe lines won. Each pair has the mover first."""

    left: tuple[int, int]
    better: Line
    better_left: tuple[int, int]


class CouldWait(NamedTuple):
    """The line was poison for the opponent, while each line that was safe for both won."""

    contested: tuple[Line, ...]


class Judgement(NamedTuple):
    effect: Effect
    best: tuple[Line, ...]
    """The lines that won or, in a lost position, resisted longest."""
    reason: Miscount | CouldWait | None
    """Only for a win thrown away by a safe line, and not always then."""


def positions_of(game: Position) -> list[Position]:
    """From the empty board to `game` itself."""
    start = Position.start(game.variant)
    return list(accumulate(game.moves, lambda before, move: before.play(*move), initial=start))


def safe_counts(position: Position) -> list[int]:
    return [position.safe(colour).bit_count() for colour in range(position.variant.colours)]


def winner(position: Position) -> int:
    """The seat that has won, or that wins with perfect play from here."""
    if position.loser is not None:
        return 1 - position.loser
    wins = solver_for(position.variant).verdict(position).wins
    return position.turn if wins else 1 - position.turn


def judge(before: Position, move: Move) -> Judgement:
    perfect = perfect_candidates(before)
    best = tuple((a, b) for a, b, _ in perfect)
    if winner(before) != before.turn:
        return Judgement("resisted" if move in perfect else "hastened", best, None)
    if move in perfect:
        return Judgement("kept", best, None)
    return Judgement("threw", best, _reason(before, move, perfect))


def _reason(before: Position, move: Move, winning: list[Move]) -> Miscount | CouldWait | None:
    if move not in before.safe_moves():
        return None
    mover, variant = before.turn, before.variant

    def left_by(candidate: Move) -> tuple[int, int]:
        counts = safe_counts(before.play(*candidate))
        return counts[mover], counts[1 - mover]

    counted = counting_candidates(before)
    if set(counted) <= set(winning):
        return Miscount(left_by(move), counted[0][:2], left_by(counted[0]))
    contested = variant.lines_in(before.safe(mover) & before.safe(1 - mover))
    if contested and all((a, b, mover) in winning for a, b in contested):
        return CouldWait(tuple(contested))
    return None
