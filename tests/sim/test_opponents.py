from random import Random

import pytest

from game.sim.classes import representatives
from game.sim.opponents import (
    counting_candidates,
    exact_move,
    looseness,
    perfect_candidates,
    random_candidates,
    streak_move,
)
from game.sim.position import Position
from game.sim.symmetry import fingerprint
from game.sim.variants import CLASSIC, TWO_LINES

STREAK_WIN_RATES = [
    (player, streak, percent)
    for player, percents in (
        (random_candidates, (45.8, 28.0, 16.8, 5.9)),
        (counting_candidates, (83.5, 63.0, 43.1, 17.3)),
    )
    for streak, percent in zip((0, 5, 10, 20), percents, strict=True)
]


def exact_first_player_wins(variant, *mixtures):
    """In percent. Each seat's mixture pairs a probability with a source of candidate moves."""
    known = {}

    def chance(position):
        if position.closed:
            return position.loser
        key = fingerprint(position)
        if key not in known:
            known[key] = sum(
                share * chance(position.play(*move)) / len(moves)
                for share, candidates in mixtures[position.turn]
                for moves in [candidates(position)]
                for move in moves
            )
        return known[key]

    return 100 * chance(Position.start(variant))


def simulated_first_player_wins(first, second, games):
    wins = 0
    for _ in range(games):
        position = Position.start(CLASSIC)
        while not position.closed:
            position = position.play(*(second if position.turn else first)(position))
        wins += position.loser
    return 100 * wins / games


@pytest.mark.parametrize(("player", "streak", "percent"), STREAK_WIN_RATES)
def test_the_exact_chance_against_the_streak_opponent(player, streak, percent):
    opponent = [(looseness(streak), random_candidates), (1 - looseness(streak), perfect_candidates)]
    assert round(exact_first_player_wins(CLASSIC, [(1, player)], opponent), 1) == percent


@pytest.mark.parametrize(("player", "streak", "percent"), STREAK_WIN_RATES)
def test_the_streak_opponent_loses_that_often_in_play(player, streak, percent):
    rng, games = Random(streak), 1200
    wins = simulated_first_player_wins(
        lambda position: rng.choice(player(position)),
        lambda position: streak_move(position, streak, rng),
        games,
    )
    assert wins == pytest.approx(percent, abs=3 * (percent * (100 - percent) / games) ** 0.5)


def test_random_against_random():
    both = [[(1, random_candidates)]] * 2
    assert round(exact_first_player_wins(CLASSIC, *both), 3) == 50.314
    assert round(exact_first_player_wins(TWO_LINES, *both)) == 4


@pytest.mark.parametrize(
    ("level", "least", "most"), [("easy", 45, 55), ("medium", 5, 30), ("hard", 0, 0)]
)
def test_how_often_a_beginner_beats_each_level(level, least, most):
    rng = Random(5)
    wins = simulated_first_player_wins(
        lambda position: rng.choice(random_candidates(position)),
        lambda position: exact_move(position, level, rng),
        600,
    )
    assert least <= wins <= most


@pytest.mark.parametrize("variant", [CLASSIC, TWO_LINES], ids=["classic", "two-lines"])
def test_no_opponent_closes_a_triangle_while_it_has_a_safe_line(variant):
    for position in representatives(variant):
        for candidates in (random_candidates, counting_candidates, perfect_candidates):
            assert set(candidates(position)) <= set(position.safe_moves() or position.legal_moves())
