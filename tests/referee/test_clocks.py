from game.referee.clocks import LAG_ALLOWANCE_MS, clocks_at, flag_falls_at
from game.referee.endings import next_due, settle
from game.referee.match import TimeControl
from game.referee.seating import join, seat_ai
from game.referee.turns import draw
from game.sim.variants import THREE_PLAYERS, TWO_LINES
from tests.referee.matches import friends, invitation, person, play

MINUTE = TimeControl(60, 2)


def running():
    return play(friends(control=MINUTE), (0, 1), (2, 3))


def test_no_clock_runs_until_each_player_has_moved():
    match = play(friends(control=MINUTE), (0, 1), at=500_000)
    assert settle(match, 900_000) is match
    assert play(match, (2, 3), at=900_000).clocks == (60_000, 60_000)


def test_a_move_costs_its_time_less_the_allowance_and_earns_the_increment():
    match = play(running(), (0, 2), at=10_000)
    assert match.clocks == (60_000 - 10_000 + LAG_ALLOWANCE_MS + 2_000, 60_000)


def test_the_allowance_cannot_be_saved_up():
    assert play(running(), (0, 2), at=1).clocks == (62_000, 60_000)


def test_a_service_clock_that_went_back_gives_no_extra_time():
    assert clocks_at(running(), -5_000) == (60_000, 60_000)


def test_the_flag_falls_at_one_exact_moment():
    match = running()
    flag = flag_falls_at(match)
    assert flag == next_due(match, 0) == 60_000 + LAG_ALLOWANCE_MS
    assert settle(match, flag - 1) is match
    fallen = settle(match, flag)
    assert (fallen.reason, fallen.loser, fallen.clocks) == ("timeout", 0, (0, 60_000))


def test_two_lines_earn_one_increment():
    match = play(friends(TWO_LINES, control=MINUTE), (0, 1), (2, 3), (0, 2))
    assert flag_falls_at(match) is None
    assert play(match, (1, 3), (4, 5), (0, 3)).clocks == (62_000, 60_000)


def test_the_ai_never_loses_on_time():
    match = join(invitation(THREE_PLAYERS, control=MINUTE), 0, guest=person(2))
    match = seat_ai(match, 0, player=1, seat=2)
    for dot in range(1, 6):
        match = draw(match, 0, 0, dot, None)
    assert match.ai_to_move
    assert settle(match, 10**9) is match
