"""The pure pairing."""

from hypothesis import given
from hypothesis import strategies as st

from game.lobby.pairing import Seeker, pair_up

PLAYERS = st.integers(0, 15)
SEEKERS = st.lists(
    st.builds(Seeker, st.integers(600, 2600), st.integers(0, 5000), PLAYERS, st.none() | PLAYERS),
    unique_by=lambda seeker: seeker.player,
)
BLOCKS = st.sets(st.tuples(PLAYERS, PLAYERS), max_size=40)


def pairs(*seekers, now, blocks=()):
    return [(one.player, other.player) for one, other in pair_up(seekers, blocks, now)]


@given(SEEKERS, BLOCKS, st.integers(5000, 9000))
def test_nobody_is_paired_twice_or_against_a_block(seekers, blocks, now):
    found = pairs(*seekers, now=now, blocks=blocks)
    players = [player for pair in found for player in pair]
    assert len(players) == len(set(players))
    assert not blocks & {*found, *(pair[::-1] for pair in found)}


@given(SEEKERS, BLOCKS)
def test_in_the_end_only_blocks_keep_two_waiting(seekers, blocks):
    left = {each.player for each in seekers}.difference(*pairs(*seekers, now=20_000, blocks=blocks))
    assert all({(a, b), (b, a)} & blocks for a in left for b in left if a != b)


def test_the_only_two_meet_after_a_second_however_badly_they_fit():
    two = Seeker(800, 0, 1, last_opponent=2), Seeker(2400, 0, 2)
    assert pairs(*two, now=900) == []
    assert pairs(*two, now=1000) == [(1, 2)]


def test_close_ratings_meet():
    four = [Seeker(rating, 0, player) for player, rating in enumerate((1000, 1900, 1100, 1850))]
    assert pairs(*four, now=9000) == [(0, 2), (1, 3)]


def test_the_range_widens_with_the_wait():
    three = Seeker(1000, 0, 1), Seeker(1700, 0, 2), Seeker(2500, 0, 3)
    assert pairs(*three, now=2000) == []
    assert pairs(*three, now=2500) == [(1, 2)]


def test_someone_new_is_preferred_to_the_last_opponent():
    three = Seeker(1500, 0, 1), Seeker(1500, 1, 2, last_opponent=1), Seeker(1800, 2, 3)
    assert pairs(*three, now=5000) == [(1, 3)]
