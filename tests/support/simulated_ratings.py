"""Players of known strength who are rated as they play.

Strengths are normal, on the rating scale. A match is two games with the starter swapped. In each,
the chance of winning follows Elo's curve, with a bonus for moving second. All play once a day.
"""

import math
import statistics
from bisect import bisect_left
from collections.abc import Iterator
from itertools import combinations
from random import Random

from game.ratings.glicko import Estimate, after_idling, after_period

SPREAD = 300
SECOND_MOVER_BONUS = 400 * math.log10(0.724 / 0.276)
"""Between two players who count safe lines, the first wins 27.6% of classic games."""
PAIRINGS = {"close ratings": 100.0, "at random": 1e9}
"""Players are sorted by rating plus noise of this size, and neighbours meet."""


def _match_score(lead: float, random: Random) -> float:
    leads = (lead - SECOND_MOVER_BONUS, lead + SECOND_MOVER_BONUS)
    return sum(random.random() < 1 / (1 + 10 ** (-each / 400)) for each in leads) / 2


def play_rounds(strengths: list[float], noise: float, random: Random) -> Iterator[list[Estimate]]:
    """Everyone's rating after each further result, without end."""
    players = [Estimate()] * len(strengths)
    while True:
        players = [after_idling(each, 1) for each in players]
        order = sorted(range(len(players)), key=lambda n: random.gauss(players[n].rating, noise))
        for a, b in zip(order[::2], order[1::2], strict=False):
            score = _match_score(strengths[a] - strengths[b], random)
            players[a], players[b] = (
                after_period(players[a], [(players[b], score)]),
                after_period(players[b], [(players[a], 1 - score)]),
            )
        yield players


def _ranks(values: list[float]) -> list[int]:
    in_order = sorted(values)
    return [bisect_left(in_order, value) for value in values]


def measure(strengths: list[float], players: list[Estimate]) -> tuple[float, float, float]:
    """Rank correlation, the share of pairs in the right order, and the share established."""
    ratings = [each.rating for each in players]
    pairs = combinations(zip(strengths, ratings, strict=True), 2)
    ordered = ((s - t) * (r - q) for (s, r), (t, q) in pairs)
    return (
        statistics.correlation(_ranks(strengths), _ranks(ratings)),
        statistics.fmean(0.5 if product == 0 else product > 0 for product in ordered),
        statistics.fmean(not each.is_provisional for each in players),
    )


def simulate(count: int, results: int, noise: float, seed: int) -> tuple[float, float, float]:
    random = Random(seed)
    strengths = [random.gauss(1500, SPREAD) for _ in range(count)]
    rounds = play_rounds(strengths, noise, random)
    return measure(strengths, [next(rounds) for _ in range(results)][-1])
