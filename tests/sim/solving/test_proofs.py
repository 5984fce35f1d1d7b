from functools import partial
from random import Random

import pytest

from game.sim.opponents import hard_candidates
from game.sim.review import positions_of, winner
from game.sim.search import ai_move, eight_dots, proved_outcome
from game.sim.shapes import SHAPES
from game.sim.solver import Solution, solve
from game.sim.solving.prover import Prover
from game.sim.symmetry import class_of
from game.sim.variants import GOALS, board
from tests.sim.games import long_game, played

PLENTY = 10**7


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("dots", [4, 5, 6, 7])
def test_the_search_agrees_with_the_table_though_it_forgets_much(dots, goal, shape):
    variant, rng = board(dots, goal, shape), Random(dots)
    prover = Prover(variant, memory_bytes=8 << dots * 2)
    assert prover.winner(PLENTY, progress=None) == solve(variant).winner
    for position in (each for _ in range(12) for each in long_game(variant, rng)):
        for may_draw in (0, 1):
            favourite = may_draw if winner(position) is None else winner(position)
            question = prover.ask(class_of(position), may_draw)
            while (answer := question.answer(50)) is None:
                assert 0 <= question.share_done <= 1
            assert answer == (favourite == position.turn)


@pytest.mark.parametrize(
    ("goal", "shape", "proved"),
    [("avoid", "triangle", "second"), ("make", "triangle", "first"), ("avoid", "square", "second")],
)
def test_the_known_winners_on_eight_dots(goal, shape, proved):
    assert solve(board(8, goal, shape), megabytes=4) == Solution(proved, None, None)


def test_a_search_that_runs_out_of_visits_guesses_nothing():
    assert solve(board(8, "avoid", "four"), megabytes=4, most_visits=1000) == Solution()


@pytest.mark.parametrize("shape", ["triangle", "square", "four"])
@pytest.mark.parametrize("goal", GOALS)
def test_where_a_table_can_check_it_the_search_throws_nothing_away_and_guesses_nothing(goal, shape):
    variant, rng = board(7, goal, shape), Random(1)
    for position in (each for _ in range(6) for each in long_game(variant, rng)):
        if position.safe_moves() and not (goal == "make" and position.closing_moves()):
            move = eight_dots.searched_move(position, rng, deadline=float("inf"))
            assert winner(position.play(*move)) == winner(position)
        truth = {position.turn: "win", None: "draw"}.get(winner(position), "loss")
        best = hard_candidates(position)[0]
        allowed = {truth, None} if variant.can_be_drawn else {truth}
        assert proved_outcome(position, best) in allowed
        if move := next(iter(position.safe_moves()), None):
            is_as_good = winner(position.play(*move)) == winner(position)
            assert proved_outcome(position, move) in (allowed if is_as_good else {None})


@pytest.mark.parametrize("opponent", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    ("goal", "shape", "seat"),
    [("avoid", "triangle", 1), ("avoid", "square", 1), ("make", "triangle", 0)],
)
def test_on_eight_dots_hard_wins_from_the_winning_seat_even_with_no_time(
    goal, shape, seat, opponent
):
    for rng in map(Random, range(2)):
        levels = ["hard" if each == seat else opponent for each in (0, 1)]
        players = [partial(ai_move, level=level, rng=rng, seconds=0) for level in levels]
        assert played(board(8, goal, shape), players).loser == 1 - seat


@pytest.mark.parametrize("goal", GOALS)
def test_hurried_on_four_dots_joined_it_still_blunders_nothing(goal):
    player = partial(ai_move, level="hard", rng=Random(0), seconds=0)
    end = played(board(8, goal, "four"), [player, player])
    for before, move in zip(positions_of(end), end.moves, strict=False):
        if goal == "avoid":
            assert move in (before.safe_moves() or before.legal_moves())
        elif not before.closing_moves() and before.poison[1 - before.turn].bit_count() == 1:
            assert not before.play(*move).closing_moves()
