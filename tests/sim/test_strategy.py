"""Allowed sets, the three rules, and how much they explain."""

from collections import Counter
from itertools import combinations

from game.sim.advice import best_by_count
from game.sim.allowed import largest_allowed_sets, room
from game.sim.classes import representatives
from game.sim.notation import read_game
from game.sim.opponents import counting_candidates, perfect_candidates
from game.sim.position import Position
from game.sim.review import AgainstRules, CouldWait, LessRoom, Miscount, judge
from game.sim.solver import solver_for
from game.sim.three_rules import rule_lines, small_boards, workings
from game.sim.variants import CLASSIC
from tests.sim.exact import evenly, visits


def has_triangle(lines):
    return any(set(combinations(dots, 2)) <= lines for dots in combinations(range(6), 3))


def by_trying_every_set(position, colour):
    owned = set(CLASSIC.lines_in(position.owned[colour]))
    safe = CLASSIC.lines_in(position.safe(colour))
    for size in range(len(safe), -1, -1):
        if sets := [each for each in combinations(safe, size) if not has_triangle({*owned, *each})]:
            return sets
    raise AssertionError("the empty set is always allowed")


def test_largest_allowed_sets_are_those_found_by_trying_every_set():
    late = [each for each in representatives(CLASSIC) if each.ply >= 5]
    for position in late[::15]:
        for colour in (0, 1):
            found = [
                tuple(CLASSIC.lines_in(each)) for each in largest_allowed_sets(position, colour)
            ]
            assert sorted(found) == by_trying_every_set(position, colour)
            assert room(position, colour) == len(found[0])


def test_the_empty_board_has_room_for_three_dots_joined_to_the_other_three():
    start = Position.start(CLASSIC)
    assert (room(start, 0), len(largest_allowed_sets(start, 0))) == (9, 10)


def test_the_small_board_grows_only_when_it_holds_no_safe_line():
    assert small_boards(read_game(CLASSIC, "AB")) == [(0, 1, dot) for dot in range(2, 6)]
    assert small_boards(read_game(CLASSIC, "AB AC AD")) == [(0, 1, 2, 3)]
    assert rule_lines(read_game(CLASSIC, "AB")) == [(a, b) for a in (0, 1) for b in range(2, 6)]
    assert workings(read_game(CLASSIC, "AB DF AC CD BC")) == []


def test_the_three_rules_win_in_all_304_positions_that_they_can_meet():
    def odds(position):
        by_rules = [(*line, 1) for line in rule_lines(position)]
        return evenly(by_rules if position.turn else position.safe_moves())

    met = [position for position, _ in visits(CLASSIC, odds) if position.turn == 1]
    assert len(met) == 304
    for position in met:
        verdicts = solver_for(CLASSIC).analyse(position)
        assert workings(position)
        for working in workings(position):
            assert working.lines
            assert all(verdicts[line].wins for line in working.lines)


def test_counting_as_advice_is_the_counting_opponent():
    for position in representatives(CLASSIC):
        if position.safe_moves():
            assert best_by_count(position) == [move[:2] for move in counting_candidates(position)]


def test_four_in_five_thrown_wins_get_a_reason():
    """Between counting players who make three moves in ten at random."""

    def odds(position):
        counted = evenly(counting_candidates(position))
        anything = evenly(position.safe_moves())
        return {move: 0.3 * anything[move] + 0.7 * counted.get(move, 0) for move in anything}

    thrown = Counter()
    for position, chance in visits(CLASSIC, odds):
        if not solver_for(CLASSIC).verdict(position).wins:
            continue
        winning = perfect_candidates(position)
        if losing := {move: share for move, share in odds(position).items() if move not in winning}:
            # The kind of reason depends on the position alone.
            reason = judge(position, next(iter(losing))).reason
            thrown[type(reason)] += chance * sum(losing.values())

    def percent(*kinds):
        return round(100 * sum(thrown[kind] for kind in kinds) / thrown.total(), 1)

    assert percent(Miscount, CouldWait) == 29.4
    assert percent(Miscount, CouldWait, LessRoom) == 62.5
    assert percent(Miscount, CouldWait, LessRoom, AgainstRules) == 81.6
