from random import Random

import numpy as np
import pytest

from game.sim.classes import representatives
from game.sim.position import Position
from game.sim.solver import TooLarge, solve, solver_for
from game.sim.solving import table
from game.sim.solving.compiled import COMPILED
from game.sim.symmetry import class_of
from game.sim.variants import BIG, BOARDS, board
from tests.sim.games import long_game
from tests.support.plain_solver import best_of, every_shape, plain_solver

DRAW = "draw"
RESULTS = {
    ("avoid", "triangle", False): (DRAW, DRAW, ("second", 15), ("second", 19)),
    ("make", "triangle", False): (DRAW, ("first", 7), ("first", 7), ("first", 7)),
    ("avoid", "square", False): (DRAW, DRAW, ("second", 13), ("second", 19)),
    ("make", "square", False): (DRAW, DRAW, ("first", 11), ("first", 11)),
    ("avoid", "triangle", True): (
        *(("second", 5), ("second", 7), ("first", 10), ("second", 13), ("second", 17)),
    ),
}
POSITIONS = {
    ("triangle", False): {4: 17, 5: 135, 6: 2_250, 7: 77_608},
    ("square", False): {4: 18, 5: 180, 6: 3_550, 7: 133_470},
    ("four", False): {6: 5_832, 7: 456_656},
    ("triangle", True): {4: 7, 5: 14, 6: 38, 7: 107, 8: 410},
}


def each_board(wanted):
    chosen = {name: each for name, each in BOARDS.items() if wanted(each)}
    return pytest.mark.parametrize("variant", chosen.values(), ids=chosen)


@pytest.mark.parametrize("game", RESULTS, ids=str)
def test_the_known_results(game):
    for dots, result in enumerate(RESULTS[game], 4):
        full_board = (DRAW, dots * (dots - 1) // 2)
        assert solve(board(dots, *game))[:2] == (full_board if result == DRAW else result)


@pytest.mark.parametrize("goal", ["avoid", "make"])
@pytest.mark.parametrize("game", POSITIONS, ids=str)
def test_the_known_numbers_of_positions(game, goal):
    found = {dots: solve(board(dots, goal, *game)).positions for dots in POSITIONS[game]}
    assert found == POSITIONS[game]


@each_board(lambda each: each.dots <= 5)
def test_every_position_of_the_smallest_boards_agrees_with_a_plain_solver(variant):
    plain, solver, shapes = plain_solver(variant), solver_for(variant), every_shape(variant)
    classes, layer = set(), [Position.start(variant)]
    while layer:
        following = {}
        for position in layer:
            classes.add(class_of(position))
            assert solver.analyse(position) == plain(position.moves)
            for after in (position.play(*move) for move in position.legal_moves()):
                if after.closed:
                    assert frozenset(after.closed_lines) in shapes
                elif after.free:
                    following[after.owned] = after
        layer = following.values()
    assert solver.solution[1:] == (best_of(plain([]).values())[1], len(classes))
    assert len(representatives(variant)) == len(classes)


@each_board(lambda each: each.dots > 5 and each.has_exact_analysis)
def test_verdicts_survive_renaming_and_follow_from_the_next_line(variant):
    solver, plain, rng = solver_for(variant), plain_solver(variant), Random(variant.id)
    for _ in range(3):
        game, name = long_game(variant, rng), rng.sample(range(variant.dots), variant.dots)
        for position in game:
            renamed = Position.replay(variant, [(name[a], name[b]) for a, b, _ in position.moves])
            verdicts = solver.analyse(position)
            assert solver.analyse(renamed) == {
                tuple(sorted((name[a], name[b]))): each for (a, b), each in verdicts.items()
            }
            assert solver.verdict(renamed) == best_of(verdicts.values())
            safe_somehow = np.bitwise_or.reduce([position.safe(c) for c in range(variant.colours)])
            if int(safe_somehow).bit_count() <= 6:
                assert verdicts == plain(position.moves)


@each_board(lambda each: each.has_exact_analysis and each.goal == "avoid" and each.dots <= 7)
def test_a_board_can_fill_up_only_below_the_ramsey_number(variant):
    """Some position has one free line, which is safe."""
    graphs, keys, scores = solver_for(variant).table
    line_count = len(variant.lines)
    drawn = np.bitwise_count(graphs[keys >> line_count] | keys & variant.all_lines)
    assert (scores[drawn == line_count - 1] == 0).any() == variant.can_be_drawn


def test_compiled_or_not_and_in_any_batches_the_table_is_the_same(monkeypatch):
    variant = board(6, "avoid", "square")
    plain = solver_for(variant).table
    monkeypatch.setattr(table, "loops_for", lambda _: COMPILED)
    monkeypatch.setattr(table, "SPARE_CORES", 3)
    monkeypatch.setattr(table, "_POSITIONS_PER_BATCH", 7)
    assert all(map(np.array_equal, table.build_table(variant), plain))


def test_what_is_too_large_is_refused():
    with pytest.raises(TooLarge, match="memory"):
        solve(board(8), every_position=True, megabytes=2)
    with pytest.raises(TooLarge, match="18 dots"):
        solve(BIG)
    with pytest.raises(TooLarge, match="too many positions"):
        solver_for(board(8))
