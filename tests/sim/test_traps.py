from random import Random

import pytest

from game.sim.opponents import (
    counting_candidates,
    perfect_candidates,
    random_candidates,
    six_dot_move,
    trapping_candidates,
)
from game.sim.position import Position
from game.sim.solver import class_of, solver_for
from game.sim.variants import CLASSIC, TWO_LINES
from tests.sim.exact import first_player_wins


def reading_the_last(lines):
    def candidates(position):
        is_late = position.free.bit_count() <= lines
        return (perfect_candidates if is_late else counting_candidates)(position)

    return candidates


@pytest.mark.parametrize(
    ("person", "resisting", "trapping"),
    [
        (random_candidates, 98.3, 99.5),
        (counting_candidates, 59.5, 93.8),
        (reading_the_last(7), 49.1, 83.8),
        (reading_the_last(9), 44.3, 66.2),
    ],
    ids=["random", "counting", "reads seven", "reads nine"],
)
def test_traps_beat_a_person_more_often_than_resisting(person, resisting, trapping):
    assert round(first_player_wins(CLASSIC, perfect_candidates, person), 1) == resisting
    assert round(first_player_wins(CLASSIC, trapping_candidates, person), 1) == trapping


def test_traps_help_in_two_lines_too():
    trapping = first_player_wins(TWO_LINES, trapping_candidates, random_candidates)
    assert trapping > first_player_wins(TWO_LINES, perfect_candidates, random_candidates)


@pytest.mark.parametrize("variant", [CLASSIC, TWO_LINES], ids=lambda variant: variant.id)
def test_it_keeps_every_win_and_draws_no_needless_poison(variant):
    for position, verdict, _ in solver_for(variant).classes.values():
        moves = trapping_candidates(position)
        assert set() < set(moves) <= set(position.safe_moves() or position.legal_moves())
        if verdict.wins:
            assert moves == perfect_candidates(position)


def test_hard_varies_its_games_by_more_than_the_names_of_the_dots():
    rng, games, shapes = Random(1), set(), set()
    for _ in range(40):
        position = Position.start(CLASSIC)
        while position.ply < 7:
            is_ai = position.turn == 0
            move = six_dot_move(position, "hard", rng) if is_ai else perfect_candidates(position)[0]
            position = position.play(*move)
        games.add(position.moves)
        shapes.add(class_of(position))
    assert len(games) > 30
    assert len(shapes) > 2
