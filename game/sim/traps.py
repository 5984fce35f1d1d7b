"""In a lost six-dot position, the lines that a person is likeliest to go wrong against.

The person is modelled as counting safe lines, with one move in five at random. The chance of
beating that model is exact, and is worked out once for every class of positions.
"""

from functools import cache
from statistics import fmean

from game.sim.classes import classes_of
from game.sim.position import Move, Position
from game.sim.symmetry import following_classes
from game.sim.variants import Variant

_RANDOM_SHARE = 0.2
_NEARLY_AS_GOOD = 0.93
"""A line with this share of the best chance is played too. At 0.95 and above, nearly every
game against the three rules passes through one position."""


def _best_traps(chances: list[float]) -> list[int]:
    enough = max(chances) * _NEARLY_AS_GOOD
    return [index for index, chance in enumerate(chances) if chance >= enough]


@cache
def trap_chances(variant: Variant, seat: int) -> dict[int, float]:
    """For each class, the chance that a trap-setter in `seat` beats the modelled person."""
    chances: dict[int, float] = {}
    persons_lead: dict[int, int] = {}
    for key, (position, verdict, following) in classes_of(variant).items():
        persons_lead[key] = position.safe(1 - seat).bit_count() - position.safe(seat).bit_count()
        after = [chances[each] for each in following]
        if verdict.wins == (position.turn == seat):
            chances[key] = 1.0
        elif not after:
            chances[key] = 0.0
        elif position.turn == seat:
            chances[key] = fmean([after[index] for index in _best_traps(after)])
        else:
            best = max(persons_lead[each] for each in following)
            counted = fmean([chances[each] for each in following if persons_lead[each] == best])
            chances[key] = _RANDOM_SHARE * fmean(after) + (1 - _RANDOM_SHARE) * counted
    return chances


def traps(position: Position) -> list[Move]:
    """The mover's best tries in a lost position; none if no slip is left to hope for."""
    table = trap_chances(position.variant, position.turn)
    chances = [table[key] for key in following_classes(position)]
    moves = position.safe_moves()
    return [moves[index] for index in _best_traps(chances)] if any(chances) else []
