from collections import Counter
from datetime import date, timedelta

import pytest

from game.learn.views.pages import LESSON
from game.sim.notation import read_game, write_game
from game.sim.puzzles import best_reply, catalogue, daily_puzzle, played_out, run_puzzle
from game.sim.solver import solver_for
from game.sim.symmetry import fingerprint
from game.sim.variants import CLASSIC

GRADES = ("easy", "medium", "hard")


def analyse(position):
    return solver_for(CLASSIC).analyse(position)


def lap(grade, round=0):
    size = len(catalogue()[grade])
    return [run_puzzle(grade, round * size + number + 1).position for number in range(size)]


def lead_after(position, move):
    after = position.play(*move)
    return after.safe(position.turn).bit_count() - after.safe(after.turn).bit_count()


def test_the_run_holds_all_372_puzzles_and_counting_misses_33():
    assert len({fingerprint(position) for grade in GRADES for position in lap(grade)}) == 372
    assert [len(lap(grade)) for grade in GRADES] == [200, 139, 33]


@pytest.mark.parametrize("grade", GRADES)
def test_every_puzzle_has_one_answer_and_its_grade(grade):
    lengths = []
    for position in lap(grade):
        (answer,) = [line for line, verdict in analyse(position).items() if verdict.wins]
        leads = {move[:2]: lead_after(position, move) for move in position.safe_moves()}
        assert len(leads) >= 3
        margin = leads.pop(answer) - max(leads.values())
        assert grade == ("easy" if margin > 0 else "medium" if margin == 0 else "hard")
        lengths.append(analyse(position)[answer].ends_in)
    assert lengths == sorted(lengths)


@pytest.mark.parametrize("grade", GRADES)
def test_every_line_of_every_puzzle_plays_out_as_the_solver_says(grade):
    for position in lap(grade):
        for line, verdict in analyse(position).items():
            tried = position.play(*line)
            end = [tried, *played_out(tried)][-1]
            assert (end.loser != position.turn, end.ply - position.ply) == (
                verdict.wins,
                verdict.ends_in,
            )


def test_the_next_round_renames_the_same_puzzles():
    first, second = lap("hard"), lap("hard", round=1)
    assert list(map(fingerprint, first)) == list(map(fingerprint, second))
    assert all(one.owned != other.owned for one, other in zip(first, second, strict=True))


def test_daily_puzzles_harden_through_the_week_and_do_not_repeat_for_33_weeks():
    monday = date(2027, 1, 4)
    days = [daily_puzzle(monday + timedelta(days)) for days in range(33 * 7)]
    assert [each.grade for each in days[:7]] == ["easy"] * 3 + ["medium"] * 3 + ["hard"]
    assert max(Counter(fingerprint(each.position) for each in days).values()) == 1
    for position, grade in days:
        assert fingerprint(position) in map(fingerprint, catalogue()[grade])


def test_a_date_keeps_its_puzzle_on_every_python():
    assert write_game(daily_puzzle(date(2027, 1, 10)).position) == "AB BD BF AD DE AF CE AC"


def test_the_lessons_positions_are_what_its_text_says():
    crossing, mixed, endgame = (read_game(CLASSIC, LESSON[name]) for name in LESSON)
    assert (1, 4, 0) in crossing.safe_moves()
    assert (0, 5, 0) in mixed.safe_moves()
    assert {(0, 3, 0), (3, 5, 1)} <= set(mixed.moves)
    assert (endgame.turn, endgame.free.bit_count()) == (0, 5)
    assert CLASSIC.lines_in(endgame.safe(1)) == [(2, 3)]
    assert best_reply(endgame) == (2, 3, 0)
    assert analyse(endgame)[2, 3] == ("win", 2)
