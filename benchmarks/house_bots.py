"""Rates the house bots by their results against each other, and writes `house_ratings.py`.

python -m benchmarks.house_bots [--games 2000] [--large-games 20]
"""

import argparse
import math
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

from game.sim import house_ratings
from game.sim.house_bots import HOUSE_BOTS, HouseBot
from game.sim.opponents import exact_move
from game.sim.position import Position
from game.sim.search import large_board_move, prepare
from game.sim.variants import VARIANTS, Variant

ANCHOR, ANCHOR_RATING = "tally", 1500
"""The bot that counts safe lines, as a person who has learnt the game does."""

Wins = Counter[tuple[str, str]]
"""By winner and loser."""

_FITTING_ROUNDS = 5_000


def loser_of(seats: tuple[HouseBot, HouseBot], variant: Variant, rng: Random) -> int:
    position = Position.start(variant)
    while position.loser is None:
        level = rng.choice(seats[position.turn].levels)
        if variant.answers_at_once:
            position = position.play(*exact_move(position, level, rng))
        else:
            # With no deadline the search does its fixed work, so a seed decides the game.
            position = position.play(*large_board_move(position, level, rng, math.inf))
    return position.loser


def round_robin(variant: Variant, games: int) -> Wins:
    """Each pair plays `games`, and takes turns to start."""
    rng, wins = Random(variant.id), Wins()
    for pair in combinations(HOUSE_BOTS.values(), 2):
        for number in range(games):
            seats = (pair[1], pair[0]) if number % 2 else pair
            loser = loser_of(seats, variant, rng)
            wins[seats[1 - loser].id, seats[loser].id] += 1
    return wins


def fit_ratings(wins: Wins) -> dict[str, int]:
    """The Bradley-Terry fit on Elo's scale. One draw for each pair keeps a clean sweep finite."""
    strength = dict.fromkeys(HOUSE_BOTS, 1.0)
    for _ in range(_FITTING_ROUNDS):
        for bot in strength:
            others = strength.keys() - {bot}
            strength[bot] = sum(wins[bot, other] + 0.5 for other in others) / sum(
                (wins[bot, other] + wins[other, bot] + 1) / (strength[bot] + strength[other])
                for other in others
            )
    return {
        bot: ANCHOR_RATING + round(400 * math.log10(own / strength[ANCHOR]))
        for bot, own in strength.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each pair, on six dots")
    parser.add_argument("--large-games", type=int, default=20, help="on the large boards")
    options = parser.parse_args()
    lines = ['"""Written by `python -m benchmarks.house_bots`."""', "", "HOUSE_RATINGS = {"]
    with tempfile.TemporaryDirectory() as cache:
        prepare(Path(cache))
        for variant in VARIANTS.values():
            if variant.seats == 2:
                games = options.large_games if variant.is_large else options.games
                ratings = fit_ratings(round_robin(variant, games))
                print(variant.id, ratings, flush=True)
                lines.append(f'    "{variant.id}": {{')
                lines += [f'        "{bot}": {rating},' for bot, rating in ratings.items()]
                lines.append("    },")
    Path(house_ratings.__file__).write_text("\n".join([*lines, "}", ""]))


if __name__ == "__main__":
    main()
