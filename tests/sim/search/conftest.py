from random import Random

import pytest

from game.sim.opponents import random_candidates
from game.sim.position import Position
from game.sim.search import prepare
from tests.support.server import SEARCH_CACHE


@pytest.fixture(scope="session", autouse=True)
def search_ready():
    prepare(SEARCH_CACHE)


@pytest.fixture
def random_game():
    """Lists the unfinished positions of a seeded game between random players."""

    def positions(variant, seed):
        rng = Random(seed)
        game = [Position.start(variant)]
        while game[-1].loser is None:
            game.append(game[-1].play(*rng.choice(random_candidates(game[-1]))))
        return game[:-1]

    return positions
