from collections import Counter
from random import Random

import numpy as np
import pytest

from game.sim.classes import representatives
from game.sim.opponents import counting_candidates, random_candidates
from game.sim.position import Position
from game.sim.solver import solver_for
from game.sim.symmetry import position_images
from game.sim.variants import CLASSIC, TWO_LINES
from tests.support.plain_solver import plain_solver


def class_size(position):
    return len(np.unique(position_images(position)))


def test_classic_has_the_known_number_of_positions_after_each_line():
    by_ply = Counter()
    for position in representatives(CLASSIC):
        by_ply[position.ply] += class_size(position)
    assert [by_ply[ply] for ply in range(15)] == [
        *(1, 15, 210, 1365, 8190, 28710, 91500, 177525),
        *(306450, 308070, 266346, 117000, 39960, 4500, 180),
    ]
    assert len(representatives(CLASSIC)) == 2250


@pytest.mark.parametrize(
    ("variant", "positions", "won", "lost_on_line"),
    [(CLASSIC, 1_350_022, 841_560, 15), (TWO_LINES, 1_216_486, 563_730, 13)],
)
def test_the_known_totals(variant, positions, won, lost_on_line):
    solver = solver_for(variant)
    assert sum(map(class_size, representatives(solver.variant))) == positions
    assert (
        sum(
            class_size(each)
            for each in representatives(solver.variant)
            if solver.verdict(each).wins
        )
        == won
    )
    assert solver.verdict(Position.start(variant)) == ("loss", lost_on_line)


def test_every_first_reply_wins():
    replies = solver_for(CLASSIC).analyse(Position.replay(CLASSIC, [(0, 1)]))
    assert [verdict.wins for verdict in replies.values()] == [True] * 14


def test_the_known_number_of_positions_with_one_winning_line():
    solver, only_win, missed = solver_for(CLASSIC), 0, 0
    for position in representatives(solver.variant):
        winning = [line for line, verdict in solver.analyse(position).items() if verdict.wins]
        if len(position.safe_moves()) >= 3 and len(winning) == 1:
            only_win += 1
            missed += winning[0] not in [move[:2] for move in counting_candidates(position)]
    assert (only_win, missed) == (372, 33)


@pytest.mark.parametrize("variant", [CLASSIC, TWO_LINES], ids=["classic", "two-lines"])
def test_every_class_from_three_lines_on_agrees_with_a_plain_search(variant):
    search, solver, rng = plain_solver(variant), solver_for(variant), Random(3)
    late = [each for each in representatives(solver.variant) if each.ply >= 3]
    assert len(late) > 2000
    for position in late:
        assert solver.analyse(position) == search(position.moves)

    position = late[0]
    while not position.closed:
        assert solver.analyse(position) == search(position.moves)
        position = position.play(*rng.choice(random_candidates(position)))
    assert solver.analyse(position) == {}
