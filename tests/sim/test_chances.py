from game.sim.chances import chances_in
from game.sim.notation import read_game
from game.sim.variants import CLASSIC

SWINGS = "AB BF BD DF AF EF AE BC CF CE CD AD DE AC BE"


def game(lines):
    return read_game(CLASSIC, " ".join(SWINGS.split()[:lines]))


def test_each_turn_with_a_winning_line_is_a_chance():
    first, second = chances_in(game(15), 0), chances_in(game(15), 1)
    assert (first.offered, first.taken, first.missed) == (2, 1, (9,))
    assert (second.offered, second.taken, second.missed) == (6, 5, (6,))


def test_preset_lines_are_nobodys_chances():
    assert chances_in(game(15), 1, start_ply=6) == (3, ())


def test_giving_up_misses_a_chance_only_if_there_was_one():
    assert chances_in(game(6), 0, loser=0) == (0, (7,))
    assert chances_in(game(6), 0, loser=1).offered == 0
    assert chances_in(game(4), 0, loser=0).offered == 0
