"""Seeded matches between the AI's levels, and what `hard` must score in them."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist
from time import perf_counter
from typing import NamedTuple

from game.sim.opponents import Level
from game.sim.position import Move, Position
from game.sim.variants import BIG, SHARED_COLOURS, THREE_PLAYERS, Variant

Chooser = Callable[[Position, Level, Random], Move]


class MatchUp(NamedTuple):
    variant: Variant
    opponent: Level
    target: float
    """The least share of games that `hard` must not lose."""


MATCH_UPS = (
    MatchUp(THREE_PLAYERS, "medium", 0.95),
    MatchUp(BIG, "medium", 0.95),
    MatchUp(SHARED_COLOURS, "easy", 0.90),
    MatchUp(SHARED_COLOURS, "medium", 0.80),
)


class Record(NamedTuple):
    games: int
    losses: int
    move_seconds: list[float]


def play_match(
    variant: Variant, choose: Chooser, level: Level, opponent: Level, seats: Sequence[int]
) -> Record:
    """One game for each of `seats`: `level` sits there and `opponent` everywhere else."""
    losses = 0
    move_seconds = []
    for seed, seat in enumerate(seats):
        rng = Random(seed)
        position = Position.start(variant)
        while position.loser is None:
            started = perf_counter()
            move = choose(position, level if position.turn == seat else opponent, rng)
            if position.turn == seat:
                move_seconds.append(perf_counter() - started)
            position = position.play(*move)
        losses += position.loser == seat
    return Record(len(seats), losses, move_seconds)


def describe_rate(count: int, games: int) -> str:
    """The rate with its 95% Wilson interval."""
    z = NormalDist().inv_cdf(0.975)
    centre = (count + z * z / 2) / (games + z * z)
    reach = z * sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return f"{count / games:.1%} ({max(0, centre - reach):.1%} to {centre + reach:.1%})"
