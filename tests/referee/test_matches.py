import pytest

from game.referee import endings, offers, series
from game.referee.match import TimeControl
from game.referee.terms import DAY_MS, LATER_FIRST_MOVE_MS, PRESETS
from game.sim.variants import CLASSIC
from tests.referee.matches import friends, refused


def match_of(games, **options):
    return friends(terms=PRESETS["friend"]._replace(games=games), **options)


def following(game):
    return series.successor(game, 0, game.next_id)


def winning_player(game):
    seat = series.match_winner(game)
    return None if seat is None else game.seats[seat].player


@pytest.mark.parametrize(
    ("losers", "winner"), [((1, 1), 2), ((1, 2), None), ((2, 2, 1, 2), 1), ((1, 2) * 3, None)]
)
def test_the_starter_alternates_and_the_last_game_decides(losers, winner):
    game, starters = match_of(len(losers)), []
    for loser in losers:
        assert not series.is_match_over(game)
        game = following(game) if game.is_over else game
        starters.append(game.seats[0].player)
        game = endings.resign(game, 0, player=loser)
    assert starters == [1, 2] * (len(losers) // 2)
    assert (series.is_match_over(game), game.next_id, winning_player(game)) == (True, None, winner)


def test_a_missed_first_move_in_a_later_game_loses_it_and_the_games_left():
    second = following(endings.resign(match_of(4, control=TimeControl(60, 0)), 0, player=1))
    with refused("not_allowed"):
        endings.abort(second, 0, player=2)
    assert endings.settle(second, LATER_FIRST_MOVE_MS - 1) is second
    missed = endings.settle(second, LATER_FIRST_MOVE_MS)
    assert (missed.reason, missed.loser, missed.next_id) == ("timeout", 0, None)
    assert winning_player(missed) == 1


def test_without_a_clock_only_an_absence_loses_a_later_game():
    second = following(endings.resign(match_of(4), 0, player=1))
    assert endings.settle(second, DAY_MS) is second
    assert winning_player(endings.claim(second, 60_000, player=1, absences={0: 0})) == 1


def test_a_rated_match_that_had_no_clock_gets_one_only_in_its_rematch():
    first = match_of(2)._replace(terms=PRESETS["friend"].as_rated(CLASSIC))
    second = following(endings.resign(first, 0, player=1))
    game = endings.resign(second, 0, player=1)
    for player in (1, 2):
        game = offers.offer_rematch(game, 0, player=player)
    assert (second.control, following(game).clocks) == (None, (120_000, 120_000))


def test_calling_off_the_first_game_calls_off_the_match():
    called_off = endings.abort(match_of(2), 0, player=1)
    assert (series.is_match_over(called_off), winning_player(called_off)) == (True, None)


def test_a_rematch_is_a_new_match():
    game = endings.resign(following(endings.resign(match_of(2), 0, player=1)), 0, player=1)
    for player in (1, 2):
        game = offers.offer_rematch(game, 0, player=player)
    again = following(game)
    assert (again.terms, again.score) == (match_of(2).terms, (0, 0))
