from collections import Counter

import pytest

from game.sim.classes import classes_of
from game.sim.opponents import (
    counting_candidates,
    perfect_candidates,
    random_candidates,
    trapping_candidates,
)
from game.sim.position import Position
from game.sim.symmetry import class_of
from game.sim.three_rules import rule_lines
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
        (random_candidates, 98.3, 98.4),
        (counting_candidates, 59.5, 89.7),
        (reading_the_last(7), 49.1, 75.0),
        (reading_the_last(9), 44.3, 58.4),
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
    for position, verdict, _ in classes_of(variant).values():
        moves = trapping_candidates(position)
        assert set() < set(moves) <= set(position.safe_moves() or position.legal_moves())
        if verdict.wins:
            assert moves == perfect_candidates(position)


def test_most_games_against_the_three_rules_share_no_position_after_the_second_line():
    classes = classes_of(CLASSIC)
    share_of_games = Counter({class_of(Position.start(CLASSIC)): 1})
    for key, (position, _, _) in reversed(classes.items()):
        if share_of_games[key]:
            lines = rule_lines(position) if position.turn else trapping_candidates(position)
            for after in (position.play(*line) for line in lines):
                share_of_games[class_of(after)] += share_of_games[key] / len(lines)
    later = [key for key, each in classes.items() if each.example.ply > 2]
    assert max(share_of_games[key] for key in later) < 0.5
