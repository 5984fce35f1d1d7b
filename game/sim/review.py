"""What each line of a solved game did to its outcome, and why, where there is a simple why."""

from itertools import accumulate
from typing import Literal, NamedTuple

from game.sim.advice import best_by_count, best_by_room, left_by, safe_count, safe_for_both
from game.sim.allowed import room
from game.sim.lines import Line
from game.sim.opponents import perfect_candidates
from game.sim.position import Move, Position
from game.sim.solver import solver_for
from game.sim.three_rules import rule_lines
from game.sim.variants import CLASSIC

Effect = Literal["kept", "threw", "held", "slipped", "resisted", "hastened"]
"""From a won position a line keeps or throws the win. From a drawn one it holds the draw or
lets it slip. From a lost one it resists as long as any, or hastens the end."""


class Miscount(NamedTuple):
    """Every line with the best count of safe lines won. Each pair has the mover first."""

    left: tuple[int, int]
    better: Line
    better_left: tuple[int, int]


class CouldWait(NamedTuple):
    """The line was poison for the opponent, while each line that was safe for both won."""

    contested: tuple[Line, ...]


class LessRoom(NamedTuple):
    """Every line with the best lead in room won. Each pair has the mover first."""

    left: tuple[int, int]
    better: Line
    better_left: tuple[int, int]


class AgainstRules(NamedTuple):
    """Every line that the three rules leave won."""

    lines: tuple[Line, ...]


Reason = Miscount | CouldWait | LessRoom | AgainstRules


class Judgement(NamedTuple):
    effect: Effect
    best: tuple[Line, ...]
    """The lines that won, or else drew, or else resisted longest."""
    reason: Reason | None
    """Only for a win thrown away by a safe line under the classic rules, and not always then."""


def positions_of(game: Position) -> list[Position]:
    """From the empty board to `game` itself."""
    start = Position.start(game.variant)
    return list(accumulate(game.moves, lambda before, move: before.play(*move), initial=start))


def safe_counts(position: Position) -> list[int]:
    return [position.safe(colour).bit_count() for colour in range(position.variant.colours)]


def winner(position: Position) -> int | None:
    """The seat that has won, or that wins with perfect play from here. None for a draw."""
    if position.is_over:
        return None if position.loser is None else 1 - position.loser
    outcome = solver_for(position.variant).verdict(position).outcome
    return {"win": position.turn, "draw": None, "loss": 1 - position.turn}[outcome]


def judge(before: Position, move: Move) -> Judgement:
    perfect = perfect_candidates(before)
    best = tuple((a, b) for a, b, _ in perfect)
    favourite = winner(before)
    if favourite is None:
        return Judgement("held" if move in perfect else "slipped", best, None)
    if favourite != before.turn:
        return Judgement("resisted" if move in perfect else "hastened", best, None)
    if move in perfect:
        return Judgement("kept", best, None)
    return Judgement("threw", best, _reason(before, move[:2], set(best)))


def _reason(before: Position, line: Line, winning: set[Line]) -> Reason | None:
    """The simplest rule of thumb that picks only winning lines."""
    if not before.variant.has_classic_rules or (*line, before.turn) not in before.safe_moves():
        return None
    if winning.issuperset(picked := best_by_count(before)):
        better = picked[0]
        return Miscount(
            left_by(before, line, safe_count), better, left_by(before, better, safe_count)
        )
    if (picked := safe_for_both(before)) and winning.issuperset(picked):
        return CouldWait(tuple(picked))
    if winning.issuperset(picked := best_by_room(before)):
        return LessRoom(left_by(before, line, room), picked[0], left_by(before, picked[0], room))
    if before.variant is CLASSIC and winning.issuperset(picked := rule_lines(before)):
        return AgainstRules(tuple(picked))
    return None
