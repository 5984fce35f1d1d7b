"""Schedules, results and tie-breaks at every size, against a plain second calculation."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from game.events.formats import FORMATS
from game.events.rounds.bouts import Bout, Played, Result, Rules, result_of, tally
from game.events.rounds.schedules import bracket, circle
from game.events.rounds.standings import knocked_out, shared_ranks, totals
from game.events.rounds.table import Table
from tests.events import plain_rules

ALL_PLAY_ALL, KNOCK_OUT = FORMATS["all-play-all"], FORMATS["knock-out"]
OUTCOMES = {1: "1", 0.5: "=", 0: "0"}


def sizes(its_format):
    return range(its_format.fewest_members, its_format.most_members + 1)


def play(rules, scores, absent=frozenset(), higher=0):
    """As many of these games as are due. `scores` are the first side's."""
    games = []
    for score in () if absent else scores:
        if not result_of(rules, games, absent, higher).is_over:
            games.append(Played(OUTCOMES[score], is_walkout=False))
    return result_of(rules, games, absent, higher)


def ranks(its_format, seeds, bouts):
    out = knocked_out(bouts) if its_format.needs_winner else {}
    table = Table(None, bouts, [], 0, out, its_format.tie_breaks(seeds, bouts))
    scores = totals(seeds, bouts)
    return shared_ranks({seed: its_format.table_key(seed, scores[seed], table) for seed in seeds})


@pytest.mark.parametrize("size", sizes(ALL_PLAY_ALL))
def test_in_all_play_all_each_pair_meets_once_and_starts_are_shared(size):
    seeds = list(range(1, size + 1))
    rounds = circle(seeds)
    assert len(rounds) == size - 1 + size % 2
    assert all(sorted(seed for slot in slots for seed in slot) == seeds for slots in rounds)
    slots = [slot for each in rounds for slot in each]
    pairs = [slot for slot in slots if len(slot) == 2]
    assert sorted(tuple(sorted(pair)) for pair in pairs) == list(combinations(seeds, 2))
    assert sorted(slot[0] for slot in slots if len(slot) == 1) == (seeds if size % 2 else [])
    starts = Counter(first for first, _ in pairs)
    assert all(abs(2 * starts[seed] - (size - 1)) <= 1 for seed in seeds)


@pytest.mark.parametrize("size", sizes(ALL_PLAY_ALL))
def test_all_play_all_ranks_equal_the_plain_ones_after_every_round(size):
    rng, seeds = Random(size), list(range(1, size + 1))
    for games in (1, 2, 2):
        bouts, taken, withdrawn = [], {}, set()
        for number, slots in enumerate(circle(seeds), 1):
            withdrawn |= {seed for seed in seeds if rng.random() < 0.3 / size}
            for slot in (slot for slot in slots if len(slot) == 2):
                scores = rng.choices([1, 0, 0.5], [3, 3, 1], k=games)
                absent = frozenset(side for side in (0, 1) if slot[side] in withdrawn)
                result = play(Rules(games, needs_winner=False), scores, absent)
                bouts.append(Bout(0, number, 0, slot, result))
                one, other = slot
                taken[one, other], taken[other, one] = sum(scores), games - sum(scores)
                if absent:
                    taken[one, other] = 0 if one in withdrawn else games
                    taken[other, one] = 0 if other in withdrawn else games
            assert ranks(ALL_PLAY_ALL, seeds, bouts) == plain_rules.all_play_all_ranks(seeds, taken)


def test_eight_are_drawn_as_in_the_rules():
    assert bracket(range(1, 9), {})[0] == [(1, 8), (4, 5), (2, 7), (3, 6)]


def knock_out(size, decide):
    """Each round as it is played, and the bouts of all."""
    seeds, rounds, bouts = list(range(1, size + 1)), [], []
    for number in range(1, len(bracket(seeds, {})) + 1):
        rounds.append(KNOCK_OUT.schedule(seeds, bouts)[number - 1])
        for place, slot in enumerate(rounds[-1]):
            if slot:
                result = decide(number, slot) if len(slot) == 2 else Result("", True, 0)
                bouts.append(Bout(0, number, place, slot, result))
    return rounds, bouts


def test_at_every_size_byes_go_to_the_top_and_favourites_meet_as_late_as_they_can():
    for size in sizes(KNOCK_OUT):
        rounds, _ = knock_out(size, lambda _, slot: Result("", True, slot.index(min(slot))))
        places = 2 ** len(rounds)
        assert places / 2 < size <= places
        for slots in rounds:
            expected = [{seed, places + 1 - seed} for seed in range(1, places // 2 + 1)]
            in_play = [{seed for seed in pair if seed <= size} for pair in expected]
            assert sorted(map(sorted, slots)) == list(map(sorted, in_play))
            places //= 2


def check_knock_out(size):
    rng, seeds = Random(size), list(range(1, size + 1))
    leaves_in = {seed: rng.randint(1, 4) for seed in seeds if rng.random() < 0.25}
    lost_in = {}

    def decide(number, slot):
        assert not lost_in.keys() & slot
        absent = frozenset(side for side in (0, 1) if leaves_in.get(slot[side], 99) <= number)
        higher, scores = slot.index(min(slot)), rng.choices([1, 0, 0.5], k=5)
        lost = 1 - plain_rules.knock_out_winner(scores, 2)[0]
        losers = [slot[side] for side in absent] or [sorted(slot)[lost]]
        lost_in.update(dict.fromkeys(losers, number))
        own = [1 - score for score in scores] if higher else scores
        return play(Rules(2, needs_winner=True), own, absent, higher)

    rounds, bouts = knock_out(size, decide)
    for number, slots in enumerate(rounds, 1):
        still_in = [seed for seed in seeds if lost_in.get(seed, 99) >= number]
        assert sorted(seed for slot in slots for seed in slot) == still_in
    assert len(seeds) - len(lost_in) <= 1
    assert ranks(KNOCK_OUT, seeds, bouts) == plain_rules.knock_out_ranks(seeds, lost_in)


def test_at_every_size_knock_out_ranks_equal_the_plain_ones():
    for size in sizes(KNOCK_OUT):
        check_knock_out(size)


@pytest.mark.parametrize("games", [1, 2])
def test_every_run_of_results_gives_a_knock_out_pairing_the_plain_winner(games):
    for scores in product([1, 0.5, 0], repeat=2 * games + 1):
        result = play(Rules(games, needs_winner=True), scores)
        winner, needed = plain_rules.knock_out_winner(scores, games)
        assert (result.is_over, result.winner, len(result.outcomes)) == (True, winner, needed)
        assert tally(result.outcomes, 0).points == sum(scores[:needed])


@pytest.mark.parametrize(
    ("needs_winner", "games", "absent", "expected"),
    [
        (False, [("0", True)], (), ("00", True, 1)),
        (False, [("1", False), ("0", True)], (), ("10", True, None)),
        (False, [("1", False)], (0,), ("10", True, None)),
        (False, [("1", False)], (0, 1), ("1-", True, 0)),
        (True, [("1", False), ("0", True)], (), ("10", False, None)),
        (True, [("1", False)], (0,), ("10", True, 1)),
        (True, [("1", False)], (0, 1), ("1-", True, None)),
        (True, [("1", False), ("1", False)], (0,), ("11", True, 0)),
    ],
)
def test_leaving_loses_what_is_left_and_nothing_more(needs_winner, games, absent, expected):
    result = result_of(Rules(2, needs_winner), map(Played._make, games), frozenset(absent), 0)
    assert result[:3] == expected
