"""Which endings miss a chance."""

import pytest

from game.learn.queries.chances import chances_of
from game.referee.endings import end
from tests.referee.matches import friends, play


@pytest.mark.parametrize(
    ("lines", "reason", "missed"),
    [
        (1, "resigned", (2,)),
        (1, "timeout", ()),
        (1, "abandoned", ()),
        (3, "timeout", (4,)),
        (3, "abandoned", (4,)),
    ],
)
def test_only_a_player_who_came_to_the_board_can_miss_a_win(lines, reason, missed):
    match = play(friends(), *[(0, 1), (2, 3), (0, 2)][:lines])
    assert chances_of(end(match, 0, reason, loser=1), 1).missed == missed
