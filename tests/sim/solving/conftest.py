from functools import partial

import pytest

from game.sim.compiling_child import with_cache
from game.sim.search import prepare
from game.sim.solving.loops import keep_kernels_for
from game.sim.variants import board
from tests.support.server import SEARCH_CACHE


@pytest.fixture(scope="session", autouse=True)
def compiled_once_for_all_tests():
    with with_cache(SEARCH_CACHE, partial(keep_kernels_for, board(7))):
        prepare(SEARCH_CACHE, board(8))
        yield
