from random import Random

import pytest

from game.referee import endings, turns
from game.sim.variants import TWO_LINES
from tests.referee.matches import FIRST_PLAYER_LOSES, friends, invitation, play, refused


def with_reply(match, *lines):
    return turns.with_instant_replies(play(match, *lines), 0, Random(0))


def test_a_repeat_of_ones_own_move_changes_nothing_even_after_the_game():
    match = play(friends(), *FIRST_PLAYER_LOSES)
    assert turns.move(match, 0, player=1, ply=4, line=(2, 0), colour=None) is match
    with refused("game_over"):
        turns.move(match, 0, player=2, ply=4, line=(2, 0), colour=None)


def test_undo_takes_back_the_reply_too():
    before = with_reply(invitation(mode="practice"), (0, 1))
    after = with_reply(before, before.position.safe_moves()[0][:2])
    assert turns.undo(after, 0, player=1, ply=4).position == before.position


def test_undo_in_two_lines_takes_back_one_of_the_players_lines():
    match = with_reply(invitation(TWO_LINES, mode="practice"), (0, 1), (2, 3))
    assert turns.undo(match, 0, player=1, ply=4).position.moves == ((0, 1, 0),)


def test_undo_reopens_a_game_lost_on_the_board_but_not_a_resigned_one():
    lost = play(invitation(mode="local"), *FIRST_PLAYER_LOSES)
    reopened = turns.undo(lost, 0, player=1, ply=5)
    assert (reopened.status, reopened.loser, reopened.turn) == ("playing", None, 0)
    with refused("game_over"):
        turns.undo(endings.resign(reopened, 0, player=1), 0, player=1, ply=4)


def test_an_undo_sent_twice_takes_back_one_line():
    undone = turns.undo(play(invitation(mode="local"), (0, 1), (2, 3)), 0, player=1, ply=2)
    with refused("stale_ply"):
        turns.undo(undone, 0, player=1, ply=2)


@pytest.mark.parametrize("match", [invitation(mode="streak"), friends()], ids=["streak", "friend"])
def test_streak_and_friend_games_have_no_undo(match):
    moved = with_reply(match, (0, 1))
    with refused("not_allowed"):
        turns.undo(moved, 0, player=1, ply=moved.position.ply)
