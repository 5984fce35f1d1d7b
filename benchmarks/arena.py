"""Plays the AI's levels against each other in seeded games, and times them."""

import argparse
from functools import partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import get_args

from game.sim.opponents import Level, exact_move
from game.sim.search import large_board_move, prepare
from game.sim.solver import solver_for
from game.sim.variants import CLASSIC, TWO_LINES, Variant
from tests.support.ai_matches import MATCH_UPS, MatchUp, describe_rate, play_match

THINKING_SECONDS = 0.25
SIX_DOT_GAMES = 2000


def describe_times(seconds: list[float]) -> str:
    return f"mean {fmean(seconds) * 1000:.2f} ms, slowest {max(seconds) * 1000:.1f} ms"


def report_six_dots(variant: Variant) -> None:
    started = process_time()
    solver_for(variant)
    print(f"{variant.id}: solved in {process_time() - started:.2f} s of CPU")
    for level in get_args(Level):
        as_first, as_second = (
            play_match(variant, exact_move, level, "easy", [seat] * SIX_DOT_GAMES)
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
