from game.referee import endings, offers, seating, series
from game.referee.match import AI_SEAT, TimeControl
from game.sim.variants import THREE_PLAYERS
from tests.referee.matches import FIRST_PLAYER_LOSES, friends, invitation, person, play, refused


def test_the_host_never_takes_a_second_seat():
    match = invitation()
    assert seating.join(match, 0, guest=person(1)) is match


def test_a_cancelled_invitation_cannot_be_joined_or_rematched():
    cancelled = endings.abort(invitation(), 0, player=1)
    with refused("game_over"):
        seating.join(cancelled, 0, guest=person(2))
    with refused("not_allowed"):
        offers.offer_rematch(cancelled, 0, player=1)


def test_only_the_host_of_three_seats_the_ai_and_only_in_an_open_seat():
    match = seating.join(invitation(THREE_PLAYERS), 0, guest=person(2))
    with refused("not_allowed"):
        seating.seat_ai(match, 0, player=2, seat=2)
    with refused("not_allowed"):
        seating.seat_ai(invitation(), 0, player=1, seat=1)
    for seat in (1, 3):
        with refused("full"):
            seating.seat_ai(match, 0, player=1, seat=seat)
    full = seating.seat_ai(match, 0, player=1, seat=2)
    assert (full.status, full.seats[2]) == ("playing", AI_SEAT)


def test_a_rematch_needs_everyone_and_a_finished_game():
    with refused("not_allowed"):
        offers.offer_rematch(friends(), 0, player=1)
    offered = offers.offer_rematch(play(friends(), *FIRST_PLAYER_LOSES), 0, player=1)
    assert offered.next_id is None
    assert offers.offer_rematch(offered, 0, player=1) is offered
    assert offers.offer_rematch(offered, 0, player=2).next_id


def test_three_rematches_give_each_player_the_start_and_keep_the_score():
    match, starters = friends(THREE_PLAYERS, control=TimeControl(60, 0)), []
    for _ in range(3):
        match = series.successor(endings.resign(match, 0, player=2), 0, "next")
        starters.append(match.seats[0].player)
        assert match.seats[match.host].player == 1
    assert starters == [2, 3, 1]
    assert (match.score, match.clocks) == ((3, 0, 3), (60_000,) * 3)
