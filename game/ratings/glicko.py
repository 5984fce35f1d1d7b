"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". It needs no Django."""

import math
from collections.abc import Sequence
from typing import NamedTuple

LEAST_DEVIATION = 45.0
MOST_DEVIATION = 350.0
PROVISIONAL_FROM = 110.0
PERIODS_PER_DAY = 0.21436

_TAU = 0.5
_SCALE = 173.7178
"""Rating points to one unit of the scale on which the formulas work."""
_TOLERANCE = 1e-6


class Estimate(NamedTuple):
    """What is known of one player's strength. The defaults are a newcomer's."""

    rating: float = 1500.0
    deviation: float = MOST_DEVIATION
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_FROM


def after_idling(player: Estimate, days: float) -> Estimate:
    grown = math.sqrt(player.deviation**2 + max(0.0, days) * _variance_per_day(player))
    return player._replace(deviation=min(grown, MOST_DEVIATION))


def days_until_provisional(player: Estimate) -> float:
    """Zero or less if the rating is provisional already."""
    return (PROVISIONAL_FROM**2 - player.deviation**2) / _variance_per_day(player)


def _variance_per_day(player: Estimate) -> float:
    return PERIODS_PER_DAY * (player.volatility * _SCALE) ** 2


def after_period(player: Estimate, results: Sequence[tuple[Estimate, float]]) -> Estimate:
    """`results` has at least one opponent, each with the player's score: 1, 0.5 or 0."""
    information = surplus = 0.0
    for opponent, score in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        lead = weight * (player.rating - opponent.rating) / _SCALE
        information += weight**2 / (2 + 2 * math.cosh(lead))
        surplus += weight * (score - 1 / (1 + math.exp(-lead)))
    own_variance = (player.deviation / _SCALE) ** 2
    volatility = _new_volatility(
        player.volatility, own_variance + 1 / information, surplus / information
    )
    variance = 1 / (1 / (own_variance + volatility**2) + information)
    deviation = min(max(math.sqrt(variance) * _SCALE, LEAST_DEVIATION), MOST_DEVIATION)
    return Estimate(player.rating + variance * surplus * _SCALE, deviation, volatility)


def _new_volatility(volatility: float, variance: float, improvement: float) -> float:
    """Step 5 of the paper, by the Illinois method. `variance` is its phi squared plus v."""
    start = math.log(volatility**2)

    def slope(x: float) -> float:
        total = variance + math.exp(x)
        return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    if improvement**2 > variance:
        b = math.log(improvement**2 - variance)
    else:
        b = start - _TAU
        while slope(b) < 0:
            b -= _TAU
    a, at_a, at_b = start, slope(start), slope(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = slope(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return math.exp(a / 2)
