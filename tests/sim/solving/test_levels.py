"""The three levels on the boards that have a table."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from game.sim.chances import chances_in
from game.sim.classes import representatives
from game.sim.notation import read_game
from game.sim.opponents import exact_move, hard_candidates, medium_candidates, random_candidates
from game.sim.puzzles import played_out
from game.sim.review import judge, winner
from game.sim.solver import solver_for
from game.sim.variants import BOARDS, GOALS, board
from tests.sim.games import long_game, played

EXACT = {name: each for name, each in BOARDS.items() if each.has_exact_analysis}


@pytest.mark.parametrize("variant", EXACT.values(), ids=EXACT)
def test_hard_gives_nothing_away_and_no_level_misses_the_obvious(variant):
    rng = Random(variant.id)
    positions = representatives(variant) if variant.dots <= 5 else long_game(variant, rng)
    for position in positions[-12:] if variant.dots == 8 else positions:
        hard, medium = hard_candidates(position), medium_candidates(position)
        assert {winner(position.play(*move)) for move in hard} == {winner(position)}
        closing, safe = position.closing_moves(), position.safe_moves()
        obvious = (closing or safe) if variant.goal == "make" else (safe or closing)
        assert {*hard, *medium, *random_candidates(position)} <= set(obvious)
        if variant.goal == "make" and not closing:
            blocks = {move for move in safe if not position.play(*move).closing_moves()}
            assert {*hard, *medium} <= (blocks or set(safe))


@pytest.mark.parametrize("one_pen", [False, True])
@pytest.mark.parametrize("shape", ["triangle", "square"])
@pytest.mark.parametrize("goal", GOALS)
def test_medium_beats_easy_and_can_be_beaten_from_either_seat(goal, shape, one_pen):
    variant, rng = board(7, goal, shape, one_pen), Random(0)
    losses = Counter()
    for opponent in ("easy", "hard"):
        for seat in (0, 1) * 30:
            levels = ["medium" if each == seat else opponent for each in (0, 1)]
            end = played(variant, [partial(exact_move, level=each, rng=rng) for each in levels])
            losses[opponent, seat] += end.loser == seat
    assert losses["easy", 0] + losses["easy", 1] < 30
    # With one pen, any two lines that meet give a triangle away, so care alone is perfect play.
    is_trivial = (goal, shape, one_pen) == ("make", "triangle", True)
    assert losses["hard", 1] and (losses["hard", 0] or is_trivial)


def test_a_review_tells_wins_draws_and_losses_apart():
    effects = {
        (1, 1): {"kept"},
        (1, 0): {"threw"},
        (1, -1): {"threw"},
        (0, 0): {"held"},
        (0, -1): {"slipped"},
        (-1, -1): {"resisted", "hastened"},
    }
    seen = set()
    for position in (each for goal in GOALS for each in representatives(board(5, goal))):
        worth = {position.turn: 1, None: 0, 1 - position.turn: -1}
        for move in position.legal_moves():
            change = worth[winner(position)], worth[winner(position.play(*move))]
            judgement = judge(position, move)
            assert judgement.effect in effects[change] and judgement.reason is None
            seen.add(change)
    assert seen == set(effects)


def test_best_play_ends_as_the_verdict_says():
    for variant in (board(5), board(5, "make"), board(6, "avoid", "star", one_pen=True)):
        for position in long_game(variant, Random(2)):
            rest = played_out(position)
            assert len(rest) == solver_for(variant).verdict(position).ends_in
            assert winner(rest[-1]) == winner(position)


def test_a_chance_is_a_win_and_a_draw_is_none():
    assert chances_in(played_out(read_game(board(5), ""))[-1], seat=0).offered == 0
    game = read_game(board(5, "make"), "AB CD AC DE BC")
    assert (chances_in(game, seat=0).offered, game.loser) == (3, 1)
