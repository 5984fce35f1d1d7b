from random import Random

import pytest

from game.sim.classes import representatives
from game.sim.position import Position
from game.sim.search import large_board_move
from game.sim.search.endgame import LOSES, MAX_MOVES, SURVIVES, UNKNOWN, Endgame, moves_left
from game.sim.solver import solver_for
from game.sim.variants import BIG, CLASSIC, SHARED_COLOURS, THREE_PLAYERS

PLENTY = 10**8
each_variant = pytest.mark.parametrize(
    "variant", [THREE_PLAYERS, SHARED_COLOURS, BIG], ids=lambda variant: variant.id
)


def surviving_moves(start):
    """By naive search: the moves after which the mover cannot be made to lose."""
    known = {}

    def survives(position):
        if position.owned not in known:
            outcomes = (survives(position.play(*move)) for move in position.safe_moves())
            known[position.owned] = any(outcomes) if position.turn == start.turn else all(outcomes)
        return known[position.owned]

    return [move for move in start.safe_moves() if survives(start.play(*move))]


def first_with(game, most_moves):
    return next((each for each in game if moves_left(each) <= most_moves), game[-1])


@each_variant
def test_agrees_with_a_naive_search(variant, random_game):
    seen = set()
    for seed in range(40):
        position = first_with(random_game(variant, seed), 13)
        endgame, surviving = Endgame(position), surviving_moves(position)
        for move in position.safe_moves():
            outcome = endgame.outcome(move, PLENTY)
            assert outcome == (SURVIVES if move in surviving else LOSES)
            seen.add(outcome)
    assert seen == {SURVIVES, LOSES}


def test_agrees_with_the_six_dot_solver_on_every_class():
    solver = solver_for(CLASSIC)
    for position in representatives(solver.variant):
        endgame, verdicts = Endgame(position), solver.analyse(position)
        for move in position.safe_moves():
            assert (endgame.outcome(move, PLENTY) == SURVIVES) == verdicts[move[:2]].wins


@each_variant
def test_an_interrupted_search_reaches_the_same_outcome(variant, random_game):
    interruptions = 0
    for seed in range(5):
        position = first_with(random_game(variant, seed), 26)
        whole, sliced = Endgame(position), Endgame(position)
        for move in position.safe_moves():
            while (outcome := sliced.outcome(move, nodes=50)) == UNKNOWN:
                interruptions += 1
            assert outcome == whole.outcome(move, PLENTY)
    assert interruptions


@pytest.mark.parametrize(
    ("variant", "level"),
    [(THREE_PLAYERS, "hard"), (BIG, "hard"), (SHARED_COLOURS, "hard"), (SHARED_COLOURS, "medium")],
    ids=lambda value: getattr(value, "id", value),
)
def test_a_won_endgame_is_kept(variant, level, random_game):
    chances_to_err = 0
    for seed in range(40, 60):
        position = first_with(random_game(variant, seed), 15)
        if surviving := surviving_moves(position):
            assert large_board_move(position, level, Random(seed), seconds=60) in surviving
            chances_to_err += surviving != position.safe_moves()
    assert chances_to_err >= 3


def test_refuses_more_moves_than_its_masks_hold():
    position = Position.start(BIG)
    assert moves_left(position) > MAX_MOVES
    with pytest.raises(ValueError, match="too many"):
        Endgame(position)
