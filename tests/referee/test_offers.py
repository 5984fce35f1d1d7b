import pytest

from game.referee import endings, offers, seating, series
from game.referee.match import AI_SEAT, OPEN_SEAT, TimeControl
from game.sim.variants import THREE_PLAYERS, TWO_LINES
from tests.referee.matches import friends, invitation, play, refused


def ask(match, player, at=0):
    return offers.takeback(match, at, player=player)


def test_a_takeback_restores_the_board_and_the_clocks():
    before = play(play(friends(control=TimeControl(60, 2)), (0, 1), (2, 3)), (0, 2), at=3_000)
    later = play(play(before, (4, 5), at=10_000), (1, 5), at=15_000)
    granted = ask(ask(later, 2), 1, at=20_000)
    assert (granted.position, granted.clocks, granted.times) == (
        before.position, before.clocks, before.times
    )  # fmt: skip
    assert (granted.waiting_since, granted.offering("takeback")) == (20_000, [])


def test_a_takeback_undoes_a_whole_turn_of_two_lines():
    match = play(friends(TWO_LINES), (0, 1), (2, 3), (4, 5))
    assert ask(ask(match, 1), 2).position.ply == 0
    assert ask(ask(match, 2), 1).position.ply == 2


def test_a_late_allow_asks_for_nothing_and_a_crossing_request_allows_nothing():
    asked = ask(play(friends(), (0, 1), (2, 3), (0, 2)), 1)
    with refused("not_allowed"):
        offers.takeback(offers.decline(asked, 0, player=1), 0, player=2, allow=True)
    assert offers.takeback(asked, 0, player=2, allow=False) is asked
    granted = offers.takeback(asked, 0, player=2, allow=True)
    assert granted.position.ply == 2
    assert offers.takeback(granted, 0, player=2, allow=True) is granted


def test_a_request_lapses_at_the_next_line_and_a_second_press_does_nothing_more():
    asked = ask(play(friends(), (0, 1), (2, 3), (0, 2)), 1)
    assert ask(asked, 1) is asked
    assert play(asked, (4, 5)).offers == ()
    with refused("not_allowed"):
        ask(ask(asked, 2), 2)


@pytest.mark.parametrize("closer", [1, 2], ids=["withdrawn", "declined"])
def test_a_takeback_cannot_be_used_to_pester(closer):
    match = friends()
    for line in ((0, 1), (2, 3), (0, 2)):
        match = offers.decline(ask(play(match, line), 1), 0, player=closer)
        assert match.offering("takeback") == []
        with refused("not_allowed"):
            ask(match, 1)
    with refused("not_allowed"):
        ask(play(match, (4, 5)), 1)


@pytest.mark.parametrize(
    "match", [friends(), play(friends(THREE_PLAYERS), (0, 1)), invitation(mode="streak")]
)
def test_a_takeback_needs_a_line_and_a_friend_game_for_two(match):
    with refused("not_allowed"):
        ask(match, 1)


@pytest.mark.parametrize("closer", [1, 2], ids=["withdrawn", "declined"])
def test_a_closed_rematch_offer_cannot_be_accepted(closer):
    offered = offers.offer_rematch(endings.resign(friends(), 0, player=1), 0, player=1)
    closed = offers.decline(offered, 0, player=closer)
    assert offers.decline(closed, 0, player=closer) is closed
    assert offers.offer_rematch(closed, 0, player=2).next_id is None


def test_those_who_remain_of_three_start_again_with_the_leavers_seat_open():
    match = play(friends(THREE_PLAYERS), (0, 1), (2, 3), (4, 5))
    match = endings.claim(match, 60_000, player=2, absences={0: 0})
    for player in (2, 3):
        match = offers.offer_rematch(match, 0, player=player)
    again = series.successor(match, 0, match.next_id)
    assert (again.status, again.players, again.seats[again.host].player) == ("waiting", [2, 3], 2)


def test_the_host_can_unseat_the_ai_until_the_start():
    match = seating.seat_ai(invitation(THREE_PLAYERS), 0, player=1, seat=2)
    assert seating.unseat_ai(match, 0, player=1, seat=2).seats[2] == OPEN_SEAT
    begun = seating.seat_ai(match, 0, player=1, seat=1)
    assert begun.seats[1:] == (AI_SEAT, AI_SEAT)
    with refused("not_allowed"):
        seating.unseat_ai(begun, 0, player=1, seat=2)
