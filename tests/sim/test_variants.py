"""Rules that no listed variant has yet, to show that a variant's parts mean what they say."""

import pytest
from pydantic import TypeAdapter, ValidationError

from game.common.shapes import ExactVariantId, TwoSeatVariantId, VariantId
from game.sim.position import Ending, IllegalMove, Position
from game.sim.variants import CLASSIC, VARIANTS, Variant

FIRST_SEAT_CLOSES = [(0, 1), (3, 4), (0, 2), (3, 5), (1, 2)]


def test_a_full_board_with_no_shape_is_a_draw():
    moves = [line for dot in range(5) for line in ((dot, (dot + 1) % 5), (dot, (dot + 2) % 5))]
    before = Position.replay(Variant("five", dots=5), moves[:-1])
    assert (before.is_over, before.ending) == (False, None)
    full = before.play(*moves[-1])
    assert (full.is_over, full.ending, full.loser) == (True, Ending("full", None), None)
    with pytest.raises(IllegalMove, match="game_over"):
        full.play(0, 1)


def test_the_goal_says_whether_closing_the_shape_loses_or_wins():
    making = Variant("make", dots=6, goal="make")
    assert Position.replay(CLASSIC, FIRST_SEAT_CLOSES).ending == Ending("closed", loser=0)
    assert Position.replay(making, FIRST_SEAT_CLOSES).ending == Ending("closed", loser=1)


def test_with_one_pen_every_line_counts_for_both_and_no_colour_is_named():
    end = Position.replay(Variant("one", dots=6, shared_pens=1), [(0, 1), (0, 2), (3, 4), (1, 2)])
    assert (end.closed, end.loser) == ((0, 1, 2), 1)


@pytest.mark.parametrize(
    ("kind", "choices"),
    [
        (VariantId, list(VARIANTS)),
        (TwoSeatVariantId, ["classic", "two-lines", "shared-colours", "big"]),
        (ExactVariantId, ["classic", "two-lines"]),
    ],
)
def test_requests_take_the_listed_variants_and_the_schema_names_them(kind, choices):
    assert TypeAdapter(kind).json_schema() == {"enum": choices, "type": "string"}
    with pytest.raises(ValidationError):
        TypeAdapter(kind).validate_python("five")
