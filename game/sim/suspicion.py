"""How far a player's six-dot games outdo the counting player. A hint, never a proof."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.sim.exercises import winning_lines
from game.sim.opponents import counting_candidates
from game.sim.position import Position

LAST_JUDGED_PLY = 8
"""Later, five lines or fewer are free, and a careful person simply reads the game to its end."""


class Evidence(NamedTuple):
    hard_positions: int
    """Won positions in which counting would miss the win at least half the time."""
    hard_finds: int
    """Those in which the player drew a winning line."""
    surprise: float
    """Luck finds as many once in `10 ** surprise` streaks."""


def weigh(games: Iterable[Position]) -> Evidence:
    tests = [test for game in games for test in hard_positions(game)]
    finds = sum(found for _, found in tests)
    return Evidence(len(tests), finds, surprise_of([chance for chance, _ in tests], finds))


def hard_positions(game: Position, seat: int = 0) -> Iterator[tuple[float, bool]]:
    """For each, the chance of winning by luck, and whether the player did."""
    position = Position.start(game.variant)
    for move in game.moves[: LAST_JUDGED_PLY + 1]:
        if position.turn == seat:
            wins = winning_lines(position)
            counted = counting_candidates(position) if wins else []
            by_counting = sum(each[:2] in wins for each in counted) / max(1, len(counted))
            if wins and by_counting <= 0.5:
                # Where counting never finds the win, a guess among the safe lines still may.
                yield max(by_counting, len(wins) / len(position.safe_moves())), move[:2] in wins
        position = position.play(*move)


def surprise_of(chances: list[float], successes: int) -> float:
    """Minus the log10 of the chance of that many successes or more, in independent tries."""
    import numpy as np

    odds = np.ones(1)
    for chance in chances:
        odds = np.convolve(odds, (1 - chance, chance))
    return max(0.0, -math.log10(max(float(odds[successes:].sum()), 1e-300)))
