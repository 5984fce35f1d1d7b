import pytest

from game.sim.opponents import counting_candidates
from game.sim.search.playouts import SURVIVAL_SCORE, Simulator, board_of, counting_line, draw
from game.sim.variants import VARIANTS

pytestmark = pytest.mark.parametrize(
    "variant", [VARIANTS["three-players"], VARIANTS["big"]], ids=lambda variant: variant.id
)


def test_drawing_agrees_with_position(variant, random_game):
    for seed in range(10):
        start, *rest = random_game(variant, seed)
        board = board_of(start)
        for position in rest:
            draw(board, variant.shape.dots, *position.moves[-1])
            assert board.tolist() == board_of(position).tolist()


def test_the_best_leads_are_the_counting_moves(variant, random_game):
    for seed in range(2):
        for position in random_game(variant, seed)[:-1]:
            leads = Simulator(position).leads(position.safe_moves())
            best = max(leads.values())
            assert [move for move in leads if leads[move] == best] == counting_candidates(position)


def test_playouts_choose_among_all_the_counting_moves(variant, random_game):
    for position in random_game(variant, 0)[40:-1:5]:
        board, noise, chosen = board_of(position), 1, set()
        for _ in range(1000):
            a, b, noise = counting_line(board, variant.shape.dots, position.turn, noise)
            chosen.add((a, b, position.turn))
        assert chosen == set(counting_candidates(position))


def test_a_playout_scores_the_game_that_position_would_play(variant, random_game):
    for seed in range(10):
        start = random_game(variant, seed)[80]
        move = start.safe_moves()[0]
        position, noise = start.play(*move), seed
        while position.safe_moves():
            a, b, noise = counting_line(
                board_of(position), variant.shape.dots, position.turn, noise
            )
            position = position.play(a, b)
        spare = [position.safe(colour).bit_count() for colour in range(variant.colours)]
        own = spare.pop(start.turn)
        expected = -min(spare) if position.turn == start.turn else SURVIVAL_SCORE + own
        assert Simulator(start).total_score(move, games=1, seed=seed) == expected
