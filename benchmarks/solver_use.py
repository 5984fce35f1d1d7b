"""How well `game.sim.suspicion` tells players who use a solver from good honest ones.

python -m benchmarks.solver_use --streaks 1000
"""

import argparse
import statistics
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from random import Random

from game.sim.opponents import counting_candidates, perfect_candidates, streak_move
from game.sim.position import Move, Position
from game.sim.suspicion import weigh
from game.sim.variants import CLASSIC

Style = Callable[[Position, Random], list[Move]]

_SHORTEST = 5
"""Shorter streaks hold too few positions to judge, and top no board."""


def _plays(position: Position, rng: Random, *, reads: int = 0, asks: float = 0) -> list[Move]:
    """Counts, but is exact with `reads` lines free or fewer, and on a share `asks` of moves."""
    is_exact = position.free.bit_count() <= reads or rng.random() < asks
    return perfect_candidates(position) if is_exact else counting_candidates(position)


_GOOD = "honest: counts, reads the last 5 lines"
_STYLES: dict[str, Style] = {
    "honest: counts": _plays,
    _GOOD: partial(_plays, reads=5),
    "honest: counts, reads the last 7 lines": partial(_plays, reads=7),
    "honest: counts, reads the last 9 lines": partial(_plays, reads=9),
    "solver on a quarter of moves": partial(_plays, reads=5, asks=0.25),
    "solver on half of moves": partial(_plays, reads=5, asks=0.5),
    "solver on every move": partial(_plays, asks=1),
}


def _streak(style: Style, rng: Random) -> list[Position]:
    games: list[Position] = []
    while not games or games[-1].loser == 1:
        position = Position.start(CLASSIC)
        while not position.closed:
            if position.turn == 0:
                position = position.play(*rng.choice(style(position, rng)))
            else:
                position = position.play(*streak_move(position, len(games), rng))
        games.append(position)
    return games


def _sample(style: Style, streaks: int) -> tuple[list[int], list[float]]:
    rng = Random(1)
    lengths: list[int] = []
    surprises: list[float] = []
    while len(lengths) < streaks:
        games = _streak(style, rng)
        if len(games) > _SHORTEST:
            lengths.append(len(games) - 1)
            surprises.append(weigh(games).surprise)
    return lengths, sorted(surprises)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streaks", type=int, default=1000, help="for each kind of player")
    streaks = parser.parse_args().streaks
    samples = {name: _sample(style, streaks) for name, style in _STYLES.items()}
    good = samples[_GOOD][1]
    print("| player | median streak | 1 in 100 or rarer | 1 in 1,000 or rarer | AUC |")
    print("|---|---|---|---|---|")
    for name, (lengths, surprises) in samples.items():
        flagged = [sum(each >= level for each in surprises) / streaks for level in (2, 3)]
        above = sum(bisect_left(good, each) + bisect_right(good, each) for each in surprises)
        print(
            f"| {name} | {statistics.median(lengths):.0f} | {flagged[0]:.1%} | {flagged[1]:.1%} "
            f"| {above / 2 / streaks**2:.2f} |"
        )


if __name__ == "__main__":
    main()
