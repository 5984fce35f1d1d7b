from functools import partial
from random import Random

import pytest

from game.sim.opponents import counting_candidates, random_candidates
from game.sim.search import large_board_move, loading, strategy
from game.sim.search.endgame import Endgame
from game.sim.search.playouts import Simulator
from game.sim.variants import BIG, SHARED_COLOURS, THREE_PLAYERS
from tests.support.ai_matches import MATCH_UPS, describe_rate, play_match

UNHURRIED = 60
each_variant = pytest.mark.parametrize(
    "variant", [THREE_PLAYERS, SHARED_COLOURS, BIG], ids=lambda variant: variant.id
)


@each_variant
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seconds", [0, 1e-9, 0.002, UNHURRIED])
def test_poison_is_drawn_only_when_nothing_is_safe(variant, level, seconds, random_game):
    game = random_game(variant, 1)
    assert not game[-1].safe_moves()
    for position in game[::20] + game[-20:]:
        assert large_board_move(position, level, Random(0), seconds) in random_candidates(position)


@each_variant
def test_hard_plays_cheaply_until_the_search_is_ready(variant, random_game, monkeypatch):
    monkeypatch.setattr(loading, "is_ready", lambda: False)
    monkeypatch.delattr(strategy, "searched_move")
    monkeypatch.delattr(strategy, "short_endgame_move")
    cheap = random_candidates if variant.shares_colours else counting_candidates
    for position in random_game(variant, 2)[-2::-5]:
        assert large_board_move(position, "hard", Random(0), UNHURRIED) in cheap(position)


@each_variant
def test_hard_plays_as_medium_without_time(variant, random_game):
    for position in random_game(variant, 3)[::-5]:
        medium = large_board_move(position, "medium", Random(0), UNHURRIED)
        assert large_board_move(position, "hard", Random(0), 0) == medium


@each_variant
def test_the_same_seed_gives_the_same_move(variant, random_game):
    for position in random_game(variant, 4)[::-10]:
        moves = {large_board_move(position, "hard", Random(5), UNHURRIED) for _ in range(2)}
        assert len(moves) == 1


@each_variant
def test_no_slice_starts_after_the_deadline(variant, random_game, monkeypatch):
    clock = [0]

    def taking_a_tick(method):
        def timed(*args):
            clock[0] += 1
            return method(*args)

        return timed

    monkeypatch.setattr(strategy, "monotonic", lambda: clock[0])
    monkeypatch.setattr(Endgame, "outcome", taking_a_tick(Endgame.outcome))
    monkeypatch.setattr(Simulator, "total_score", taking_a_tick(Simulator.total_score))
    ticks = set()
    for position in random_game(variant, 5)[80:-1]:
        clock[0] = 0
        assert strategy.searched_move(position, Random(0), deadline=4) in position.safe_moves()
        ticks.add(clock[0])
    assert max(ticks) == 4


@pytest.mark.parametrize(
    "match_up", MATCH_UPS, ids=lambda each: f"{each.variant.id}-{each.opponent}"
)
def test_hard_beats_the_weaker_level(match_up):
    variant = match_up.variant
    choose = partial(large_board_move, seconds=UNHURRIED)
    seats = list(range(variant.seats)) * 2
    assert play_match(variant, choose, "hard", match_up.opponent, seats).losses == 0


def test_the_arena_gives_wilson_intervals():
    assert describe_rate(190, 200) == "95.0% (91.0% to 97.3%)"
    assert describe_rate(0, 200) == "0.0% (0.0% to 1.9%)"
