import pytest

from game.referee import endings
from game.referee.endings import DESERTED_AFTER_MS
from game.referee.match import OPEN_SEAT
from game.referee.seating import join
from game.referee.terms import DAY_MS
from game.sim.variants import THREE_PLAYERS
from tests.referee.matches import FIRST_PLAYER_LOSES, friends, invitation, person, play, refused

CLAIM_AFTER_MS = 60_000


def begun():
    return play(friends(), (0, 1), (2, 3))


def outcome(match):
    return match.status, match.reason, match.loser


def test_either_player_may_resign_whoever_is_to_move():
    assert outcome(endings.resign(begun(), 0, player=2)) == ("finished", "resigned", 1)


def test_in_pass_and_play_the_seat_to_move_resigns():
    assert endings.resign(play(invitation(mode="local"), (0, 1)), 0, player=1).loser == 1


def test_a_finished_game_stays_as_it_ended():
    with refused("game_over"):
        endings.resign(play(friends(), *FIRST_PLAYER_LOSES), 0, player=2)


def test_anyone_may_call_a_game_off_until_everyone_has_moved():
    match = play(friends(), (0, 1))
    assert outcome(endings.abort(match, 0, player=2)) == ("aborted", "called_off", None)
    assert [endings.abort(match, 0, player=player).ended_by for player in (1, 2)] == [0, 1]
    with refused("not_allowed"):
        endings.abort(play(match, (2, 3)), 0, player=1)


@pytest.mark.parametrize("mode", ["streak", "practice", "local"])
def test_only_friend_games_can_be_aborted_claimed_or_deserted(mode):
    match, never = invitation(mode=mode), {0: 0, 1: 0}
    with refused("not_allowed"):
        endings.abort(match, 0, player=1)
    with refused("not_allowed"):
        endings.claim(match, 10**12, player=1, absences=never)
    assert endings.end_if_deserted(match, 10**12, absences=never) is match
    assert endings.settle(match, 10**12) is match
    assert endings.next_due(match, 0) is None


def test_a_guest_who_leaves_an_invitation_frees_the_seat_but_the_host_cancels_it():
    match = join(invitation(THREE_PLAYERS), 0, guest=person(2))
    assert endings.abort(match, 0, player=2).seats == (person(1), OPEN_SEAT, OPEN_SEAT)
    assert endings.abort(match, 0, player=1).status == "aborted"


def test_an_invitation_lasts_a_day():
    match = invitation()
    assert endings.settle(match, DAY_MS - 1) is match
    assert outcome(endings.settle(match, 24 * 3600 * 1000)) == ("aborted", "expired", None)


def test_a_win_can_be_claimed_after_a_full_minute():
    with refused("not_allowed"):
        endings.claim(begun(), CLAIM_AFTER_MS - 1, player=1, absences={1: 0})
    claimed = endings.claim(begun(), 60_000, player=1, absences={1: 0})
    assert outcome(claimed) == ("finished", "abandoned", 1)


def test_nobody_claims_from_their_own_absence():
    with refused("not_allowed"):
        endings.claim(begun(), 10**9, player=1, absences={0: 0})


def test_a_host_who_never_came_back_to_move_does_not_lose():
    assert endings.claim(friends(), 10**9, player=2, absences={0: 0}).status == "aborted"


def test_a_deserted_game_is_lost_by_whoever_left_first():
    match, absences = begun(), {0: 9_000, 1: 5_000}
    assert endings.end_if_deserted(match, DESERTED_AFTER_MS + 8_999, absences=absences) is match
    assert endings.end_if_deserted(match, 10**12, absences={1: 0}) is match
    ended = endings.end_if_deserted(match, DESERTED_AFTER_MS + 9_000, absences=absences)
    assert outcome(ended) == ("finished", "abandoned", 1)
