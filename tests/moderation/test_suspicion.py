import math
from random import Random

import pytest

from game.models import Entry
from game.play.actions.change import change_game
from game.referee.turns import draw
from game.sim.opponents import counting_candidates, perfect_candidates, random_candidates
from game.sim.position import Position
from game.sim.suspicion import surprise_of, weigh
from game.sim.variants import CLASSIC
from tests.support.people import Person, board


def games_by(candidates, count):
    rng = Random(7)
    for _ in range(count):
        position = Position.start(CLASSIC)
        while not position.closed:
            choices = (random_candidates if position.turn else candidates)(position)
            position = position.play(*rng.choice(choices))
        yield position


def test_surprise_is_the_tail_of_independent_tries():
    assert surprise_of([], 0) == 0
    assert surprise_of([0.1] * 3, 3) == pytest.approx(3)
    assert surprise_of([0.5, 0.2], 1) == pytest.approx(-math.log10(0.6))
    assert surprise_of([0.001] * 200, 200) == 300


def test_a_solver_finds_every_hard_win_and_counting_does_no_better_than_luck():
    solver, counter = (
        weigh(games_by(style, 60)) for style in (perfect_candidates, counting_candidates)
    )
    assert solver.hard_finds == solver.hard_positions > 15
    assert solver.surprise > 6
    assert counter.hard_positions > 15 and counter.surprise < 1


@pytest.mark.django_db
def test_saving_stores_the_evidence_and_punishes_nobody():
    ada = Person().as_guest()
    won = [game for game in games_by(perfect_candidates, 30) if game.loser == 1]

    def replay(game):
        def transition(match, now):
            for move in game.moves:
                match = draw(match, now, *move)
            return match

        return transition

    for wins, game in enumerate(won):
        change_game(ada.running_streak(wins), replay(game))
    ada.saved_streak(len(won), "Ada")

    stored = Entry.objects.values_list("hard_positions", "hard_finds", "surprise").get()
    assert stored == weigh(won) and stored[2] > 3
    assert board() == [(1, "Ada", len(won))] and not ada.player.reports.exists()
