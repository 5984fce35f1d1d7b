from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.sim.opponents import random_candidates
from game.sim.position import IllegalMove, Position
from game.sim.symmetry import fingerprint
from game.sim.variants import BIG, CLASSIC, SHARED_COLOURS, THREE_PLAYERS, TWO_LINES, VARIANTS
from tests.sim.referee import closes_shape, free_lines, is_fully_joined


def random_game(variant, rng):
    position = Position.start(variant)
    while not position.closed:
        position = position.play(*rng.choice(random_candidates(position)))
    return position


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@settings(max_examples=12)
@given(seed=st.integers(0), recklessness=st.sampled_from([0, 0.05, 1]))
def test_every_game_ends_with_the_one_loser_that_a_naive_referee_names(variant, seed, recklessness):
    rng, position = Random(seed), Position.start(variant)
    seats = [seat for seat in range(variant.seats) for _ in range(variant.lines_per_turn)] * 200
    while not position.closed:
        assert position.loser is None
        assert position.turn == seats[position.ply]
        if rng.random() < 0.08:
            for colour in range(variant.colours):
                assert variant.lines_in(position.poison[colour]) == [
                    line
                    for line in free_lines(variant, position.moves)
                    if closes_shape(variant, position.moves, (*line, colour))
                ]
        reckless = rng.random() < recklessness
        move = rng.choice(position.legal_moves() if reckless else random_candidates(position))
        before, position = position, position.play(*move)
        assert bool(position.closed) == closes_shape(variant, before.moves, move)

    assert position.loser == seats[position.ply - 1]
    assert len(position.closed) == variant.shape.dots
    same_colour = {frozenset(each[:2]) for each in position.moves if each[2] == move[2]}
    assert is_fully_joined(same_colour, position.closed)


def test_mixed_triangles_and_crossings_do_not_count():
    position = Position.replay(CLASSIC, [(0, 1), (1, 2), (0, 2), (3, 4), (1, 3), (4, 5), (2, 5)])
    assert not position.closed


def test_a_two_line_turn_is_checked_after_each_line():
    position = Position.replay(TWO_LINES, [(0, 1), (1, 2), (3, 4), (4, 5), (0, 2)])
    assert (position.closed, position.loser) == ((0, 1, 2), 0)


def test_a_shared_triangle_is_lost_by_whoever_finishes_it():
    position = Position.replay(SHARED_COLOURS, [(0, 1, 2), (5, 6, 0), (1, 2, 2), (0, 2, 2)])
    assert (position.closed, position.loser) == ((0, 1, 2), 1)


@pytest.mark.parametrize(
    ("variant", "moves", "fault"),
    [
        (CLASSIC, [(0, 0)], "bad_line"),
        (CLASSIC, [(0, 6)], "bad_line"),
        (CLASSIC, [(-1, 2)], "bad_line"),
        (CLASSIC, [(0, 1), (1, 0)], "line_taken"),
        (CLASSIC, [(0, 1, 1)], "bad_colour"),
        (SHARED_COLOURS, [(0, 1)], "bad_colour"),
        (SHARED_COLOURS, [(0, 1, 3)], "bad_colour"),
        (CLASSIC, [(0, 1), (3, 4), (1, 2), (4, 5), (0, 2), (0, 3)], "game_over"),
    ],
)
def test_illegal_moves_are_refused(variant, moves, fault):
    with pytest.raises(IllegalMove) as illegal:
        Position.replay(variant, moves)
    assert illegal.value.fault == fault


@pytest.mark.parametrize(
    ("variant", "length"), [(THREE_PLAYERS, 115), (SHARED_COLOURS, 118), (BIG, 138)]
)
def test_random_games_on_the_large_boards_last_as_long_as_expected(variant, length):
    rng = Random(1)
    assert mean(random_game(variant, rng).ply for _ in range(80)) == pytest.approx(length, abs=2)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_fingerprint_survives_renaming_and_tells_positions_apart(variant):
    rng = Random(2)
    moves = random_game(variant, rng).moves[:-1]
    names = rng.sample(range(variant.dots), variant.dots)
    renamed = Position.replay(variant, [(names[a], names[b], colour) for a, b, colour in moves])
    assert fingerprint(renamed) == fingerprint(Position.replay(variant, moves))
    assert fingerprint(renamed) != fingerprint(Position.replay(variant, moves[:-1]))
