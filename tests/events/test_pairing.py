from random import Random

from hypothesis import given
from hypothesis import strategies as st

from game.events.pairing import REPEAT_AFTER_MS, Waiting, pair_up


def waiting(number, score=0, waited_ms=0, opponents=(), balance=0):
    return Waiting(number, score, waited_ms, opponents, balance)


def pairs(*people, others_may_come=True):
    return {frozenset((a.id, b.id)) for a, b in pair_up(people, others_may_come=others_may_come)}


def of(*numbers):
    return set(map(frozenset, numbers))


def test_close_scores_meet():
    assert pairs(waiting(1, 9), waiting(2, 0), waiting(3, 8), waiting(4, 1)) == of((1, 3), (2, 4))


def test_someone_not_yet_met_is_preferred_to_a_slightly_closer_score():
    met = [waiting(1, 2, opponents=(2, 9)), waiting(2, 2, opponents=(1, 9))]
    assert of((1, 2)).isdisjoint(pairs(*met, waiting(3, 1), waiting(4, 1)))


def test_two_who_have_just_played_wait_for_others_but_not_for_long():
    def again(waited_ms):
        return waiting(1, 0, waited_ms, (2,)), waiting(2, 0, waited_ms, (1,))

    assert not pairs(*again(REPEAT_AFTER_MS - 1))
    assert pairs(*again(REPEAT_AFTER_MS)) == pairs(*again(0), others_may_come=False) == of((1, 2))


def test_the_one_left_over_is_the_newest_arrival():
    assert pairs(waiting(1, 1, 9_000), waiting(2, 0, 9_000), waiting(3, 1, 0)) == of((1, 2))


def test_whoever_has_started_less_starts():
    [(first, _)] = pair_up([waiting(1, balance=1), waiting(2, balance=-1)], others_may_come=False)
    assert first.id == 2


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 60_000)), max_size=40))
def test_everyone_but_one_is_paired_and_nobody_twice(people):
    found = pairs(*(waiting(number, *each) for number, each in enumerate(people, 1)))
    assert len(set().union(*found)) == 2 * len(found) == len(people) // 2 * 2


def after(one, other, won, start):
    opponents = (*one.opponents, other.id)
    return waiting(one.id, one.score + won, 0, opponents, one.start_balance + start)


def test_a_class_of_thirty_plays_eight_rounds_with_fair_starts_and_few_repeats():
    rng, people = Random(1), {number: waiting(number) for number in range(1, 31)}
    for _ in range(8):
        games = pair_up(list(people.values()), others_may_come=True)
        assert len(games) == 15
        for first, second in games:
            won = rng.random() < 0.5
            people[first.id] = after(first, second, won, +1)
            people[second.id] = after(second, first, not won, -1)
    assert all(len(set(each.opponents)) == 8 for each in people.values())
    assert max(abs(each.start_balance) for each in people.values()) <= 2
