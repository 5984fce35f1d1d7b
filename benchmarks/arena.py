"""Plays the AI's levels against each other in seeded games, and times them."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import NormalDist, fmean
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple, get_args

from game.sim.opponents import Level, six_dot_move
from game.sim.position import Move, Position
from game.sim.search import large_board_move, prepare
from game.sim.solver import solver_for
from game.sim.variants import BIG, CLASSIC, SHARED_COLOURS, THREE_PLAYERS, TWO_LINES, Variant

THINKING_SECONDS = 0.25
SIX_DOT_GAMES = 2000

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


def describe_times(seconds: list[float]) -> str:
    return f"mean {fmean(seconds) * 1000:.2f} ms, slowest {max(seconds) * 1000:.1f} ms"


def report_six_dots(variant: Variant) -> None:
    started = process_time()
    solver_for(variant)
    print(f"{variant.id}: solved in {process_time() - started:.2f} s of CPU")
    for level in get_args(Level):
        as_first, as_second = (
            play_match(variant, six_dot_move, level, "easy", [seat] * SIX_DOT_GAMES)
            for seat in (1, 0)
        )
        print(
            f"  a random player beats {level} in"
            f" {describe_rate(as_first.losses, as_first.games)} moving first,"
            f" {describe_rate(as_second.losses, as_second.games)} moving second;"
            f" a decision: {describe_times(as_first.move_seconds + as_second.move_seconds)}"
        )


def report_match_up(match_up: MatchUp, games: int) -> bool:
    """Prints the result, and returns whether it meets the target."""
    variant, opponent, target = match_up
    seats = [game % variant.seats for game in range(games)]
    choose = partial(large_board_move, seconds=THINKING_SECONDS)
    record = play_match(variant, choose, "hard", opponent, seats)
    wins = games - record.losses
    met = wins / games >= target
    print(
        f"{variant.id}: hard wins {wins} of {games} against {opponent},"
        f" {describe_rate(wins, games)}, target {target:.0%} {'met' if met else 'MISSED'};"
        f" a move: {describe_times(record.move_seconds)}",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games in each large-board match")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")

    for variant in (CLASSIC, TWO_LINES):
        report_six_dots(variant)
    with TemporaryDirectory() as cache_dir:
        started = perf_counter()
        prepare(Path(cache_dir))
        print(f"large boards: compiled and loaded in {perf_counter() - started:.1f} s")
    results = [report_match_up(match_up, games) for match_up in MATCH_UPS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
