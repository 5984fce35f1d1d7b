import pickle

import pytest
from pydantic import TypeAdapter, ValidationError

from game.common.shapes import TwoSeatVariantId, VariantId
from game.sim.notation import named_variant, read_game, write_game
from game.sim.position import Ending, IllegalMove, Position
from game.sim.variants import BOARDS, CLASSIC, PLAYABLE, BadVariant, board, variant_named

FIRST_SEAT_CLOSES = [(0, 1), (3, 4), (0, 2), (3, 5), (1, 2)]


def test_a_full_board_with_no_shape_is_a_draw():
    moves = [line for dot in range(5) for line in ((dot, (dot + 1) % 5), (dot, (dot + 2) % 5))]
    before = Position.replay(board(5), moves[:-1])
    assert (before.is_over, before.ending) == (False, None)
    full = before.play(*moves[-1])
    assert (full.is_over, full.ending, full.loser) == (True, Ending("full", None), None)
    with pytest.raises(IllegalMove, match="game is over"):
        full.play(0, 1)


def test_the_goal_says_whether_closing_the_shape_loses_or_wins():
    making = board(6, "make")
    assert Position.replay(CLASSIC, FIRST_SEAT_CLOSES).ending == Ending("closed", loser=0)
    assert Position.replay(making, FIRST_SEAT_CLOSES).ending == Ending("closed", loser=1)


def test_with_one_pen_every_line_counts_for_both_and_no_colour_is_named():
    end = Position.replay(board(6, one_pen=True), [(0, 1), (0, 2), (3, 4), (1, 2)])
    assert (end.closed, end.loser) == ((0, 1, 2), 1)


@pytest.mark.parametrize(
    ("shape", "game", "dots", "sides"),
    [
        ("square", "AC CB BD AB DA", (0, 2, 1, 3), [(0, 2), (1, 2), (1, 3), (0, 3)]),
        ("path", "CH AG AH", (2, 7, 0, 6), [(2, 7), (0, 7), (0, 6)]),
        ("star", "AC BC CD", (2, 0, 1, 3), [(0, 2), (1, 2), (2, 3)]),
    ],
)
def test_a_closed_shape_lists_its_sides_in_order_and_no_other_line(shape, game, dots, sides):
    variant = board(8, "make", shape, one_pen=True)
    end = read_game(variant, f"{variant.id.upper()} {game}")
    assert (end.closed, end.closed_lines) == (dots, sides)
    assert read_game(variant, write_game(end)) == end
    assert named_variant(f"{variant.id.upper()} {game}") is variant


def test_each_variant_is_one_object_however_it_is_come_by():
    assert len(BOARDS) == 5 * 2 * 5 * 2
    assert variant_named("6-avoid-triangle") is board(6) is CLASSIC
    for name, variant in PLAYABLE.items():
        assert variant_named(name) is pickle.loads(pickle.dumps(variant)) is variant


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("five", "DOTS-GOAL-SHAPE"),
        ("7-avoid-triangle-two-pens", "DOTS-GOAL-SHAPE"),
        ("3-avoid-triangle", "4 to 8 dots, not 3"),
        ("9-avoid-triangle", "4 to 8 dots, not 9"),
        ("7-dodge-triangle", "avoid or make"),
        ("7-avoid-circle", "triangle, square, path, star, four"),
    ],
)
def test_a_bad_id_is_told_what_is_wrong(name, complaint):
    with pytest.raises(BadVariant, match=complaint):
        variant_named(name)
    with pytest.raises(ValidationError, match=complaint):
        TypeAdapter(VariantId).validate_python(name)


def test_only_the_named_variants_are_paired_and_rated():
    assert TypeAdapter(TwoSeatVariantId).validate_python("6-avoid-triangle") == "classic"
    with pytest.raises(ValidationError):
        TypeAdapter(TwoSeatVariantId).validate_python("7-avoid-triangle")
