"""Games that fill the board, and games in which the shape wins."""

import pytest

from game.referee import endings, offers, series, turns
from game.referee.terms import PRESETS
from game.referee.waiting import what_waits
from game.sim.variants import Variant
from tests.referee.matches import friends, invitation, play

FIVE_DOTS = Variant("5-avoid-triangle", dots=5)
MAKE = Variant("6-make-triangle", dots=6, goal="make")
FIRST_PLAYER_CLOSES = [(0, 1), (3, 4), (1, 2), (2, 4), (0, 2)]
RING_AND_STAR = [(0, 1), (0, 2), (1, 2), (2, 4), (2, 3), (1, 4), (3, 4), (1, 3), (0, 4), (0, 3)]


def following(game):
    return series.successor(game, 0, game.next_id)


def match_of(games):
    return friends(FIVE_DOTS, terms=PRESETS["friend"]._replace(games=games))


def test_a_full_board_is_a_finished_game_with_no_loser():
    drawn = play(friends(FIVE_DOTS), *RING_AND_STAR)
    assert (drawn.status, drawn.reason, drawn.loser) == ("finished", "full", None)
    assert (drawn.wins, drawn.draws) == ((0, 0), 1)
    assert (what_waits(drawn, 1), what_waits(drawn, 2)) == ("drawn", None)


def test_whoever_makes_the_shape_wins_and_the_other_is_told():
    won = play(friends(MAKE), *FIRST_PLAYER_CLOSES)
    assert (won.reason, won.loser, won.wins) == ("closed", 1, (1, 0))
    assert (what_waits(won, 1), what_waits(won, 2)) == (None, "lost")


@pytest.mark.parametrize(
    ("second_game", "score", "winner"),
    [(RING_AND_STAR, (1, 1), None), (FIRST_PLAYER_CLOSES, (0.5, 1.5), 1)],
)
def test_a_match_goes_on_after_a_draw_which_is_half_a_point(second_game, score, winner):
    first = play(match_of(2), *RING_AND_STAR)
    assert not series.is_match_over(first)
    last = play(following(first), *second_game)
    assert series.is_match_over(last)
    assert (series.match_score(last), series.match_winner(last)) == (score, winner)
    assert series.successor(last, 0, "a new match").earlier_draws == 0


def test_a_match_can_be_won_before_its_drawn_last_game():
    last = play(following(play(match_of(2), *FIRST_PLAYER_CLOSES)), *RING_AND_STAR)
    assert (series.match_score(last), series.match_winner(last)) == ((1.5, 0.5), 0)
    assert what_waits(last, last.seats[0].player) == "won"


def test_a_match_that_is_stopped_after_a_draw_has_no_winner():
    stopped = endings.stop(following(play(match_of(4), *RING_AND_STAR)), 0, reason="moderator")
    assert (stopped.status, stopped.next_id, series.match_winner(stopped)) == (
        "aborted",
        None,
        None,
    )


def test_people_at_one_device_keep_their_pens_after_a_draw():
    drawn = play(invitation(FIVE_DOTS, "local"), *RING_AND_STAR)
    again = following(offers.offer_rematch(drawn, 0, player=1))
    assert (again.pen_of(0), again.pen_of(1), again.draws) == (1, 0, 1)


def test_the_line_that_filled_the_board_can_be_undone():
    drawn = play(invitation(FIVE_DOTS, "local"), *RING_AND_STAR)
    reopened = turns.undo(drawn, 0, player=1, ply=10)
    assert (reopened.status, reopened.draws, reopened.position.ply) == ("playing", 0, 9)
