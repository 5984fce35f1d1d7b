"""The course's exercises, its coach and its finale."""

from itertools import combinations
from random import Random

import pytest

from game.learn.course.exercises import feedback, how_to_answer
from game.learn.course.rules import coach_verdict
from game.learn.queries.finale import finale_wins
from game.models import Game
from game.models.columns import columns_of
from game.play.queries.games import load_match
from game.sim.classes import representatives
from game.sim.course import CHAPTERS, chapter_positions
from game.sim.exercises import answers
from game.sim.notation import letters, read_game, write_game
from game.sim.opponents import trapping_candidates
from game.sim.puzzles import run_puzzle
from game.sim.solver import solver_for
from game.sim.symmetry import class_of
from game.sim.three_rules import is_proved, rule_lines
from game.sim.variants import CLASSIC
from tests.learn.support import (
    ask,
    draw,
    friends_play,
    plain,
    position_in,
    refusal,
    save,
    won_from,
)
from tests.support.people import Person

pytestmark = pytest.mark.django_db

STEPS = [
    (chapter, number + 1) for chapter, steps in CHAPTERS.items() for number in range(len(steps))
]


def text_of(lines):
    return " ".join(map(letters, lines))


def closes_triangle(position, colour, *lines):
    owned = {(a, b) for a, b, drawn_in in position.moves if drawn_in == colour} | set(lines)
    return any(owned >= set(combinations(dots, 2)) for dots in combinations(range(6), 3))


def right_answers(task, position):
    """From the rules of the game and the solver alone."""
    free, own, other = CLASSIC.lines_in(position.free), position.turn, 1 - position.turn
    safe = [[line for line in free if not closes_triangle(position, seat, line)] for seat in (0, 1)]
    if task in ("own_set", "their_set"):
        colour = own if task == "own_set" else other
        sets = [list(each) for size in range(8) for each in combinations(safe[colour], size)]
        allowed = [each for each in sets if not closes_triangle(position, colour, *each)]
        return [each for each in allowed if len(each) == len(allowed[-1])]
    used = {dot for move in position.moves for dot in move[:2]}
    marked = {
        "poison": [line for line in free if line not in safe[own]],
        "their_safe": safe[other],
        "shared": [line for line in safe[0] if line in safe[1]],
        "small_board": [line for line in safe[own] if used >= set(line)],
    }
    if task in marked:
        return [marked[task]]
    return [[line] for line, each in solver_for(CLASSIC).analyse(position).items() if each.wins]


@pytest.mark.parametrize(("chapter", "number"), STEPS)
def test_each_step_has_exactly_the_answers_that_the_solver_gives(chapter, number):
    person, step, where = (
        Person(),
        CHAPTERS[chapter][number - 1],
        {"chapter": chapter, "number": number},
    )
    shown = ask(person, "course/step", **where)
    position = position_in(shown)
    right = right_answers(step.task, position)
    assert right and sorted(answers(step.task, position)) == sorted(right)
    assert shown["picture"]["title"] and "%(" not in str(shown)
    assert len(shown["picture"]["sets"]) <= 4
    if step.lesson:
        assert shown["answer_by"] is None
        return
    assert not shown["picture"]["notes"] or step.task == "rule_three"
    for lines in right:
        assert ask(person, "course/check", **where, lines=text_of(lines))["right"]
    free = CLASSIC.lines_in(position.free)
    wrong = [[line] for line in free if [line] not in right]
    if how_to_answer(step.task) == "mark":
        wrong += [[], free]
    for lines in wrong:
        picture = feedback(step.task, position, lines)
        assert (picture.tone, "%(" in picture.text) == ("bad", False)
    assert (
        refusal(person.api("progress/course", **where, solution=text_of(wrong[0]))) == "bad_request"
    )
    solution = won_from(position) if step.task == "endgame" else text_of(right[0])
    assert save(person, "course", **where, solution=solution)["course"] == [f"{chapter}/{number}"]


def test_no_chapter_repeats_a_position_and_the_rules_are_taught_where_they_are_proved():
    for chapter, steps in CHAPTERS.items():
        assert len(set(map(class_of, chapter_positions(chapter)))) == len(steps)
    assert all(map(is_proved, chapter_positions("rules")))


@pytest.mark.parametrize(
    "query",
    [
        {"number": 0},
        {"number": 99},
        {"chapter": "x"},
        {"lines": "AG"},
        {"lines": "AA"},
        {"lines": ""},
    ],
)
def test_a_bad_answer_is_refused(query):
    response = Person().get("/api/course/check", {"chapter": "counting", "number": 4, **query})
    assert refusal(response) == "bad_request"


def test_the_coach_tells_the_truth_about_every_line():
    solver = solver_for(CLASSIC)
    for position in [each for each in representatives(solver.variant) if each.turn == 1][::12]:
        verdicts = solver.analyse(position)
        for line, verdict in verdicts.items():
            said = coach_verdict(position, line)
            assert (said.title == "The rules agree") == (line in rule_lines(position))
            assert (said.tone == "bad") == (not verdict.wins)
            is_thrown = not verdict.wins and solver.verdict(position).wins
            assert is_thrown == any(each in said.text for each in ("Now Blue", "But it loses"))
            if "drops" in said.text and "sets" in said.text:
                count = sum(list(line) in map(list, each.lines) for each in said.sets)
                assert f"{letters(line, '–')}: it is in {count} of" in plain(said.text)


def test_following_the_coach_wins_and_completes_the_course_page():
    person = Person()
    position = position_in(ask(person, "course/coach"))
    while not position.closed:
        moves = write_game(position)
        kept = ask(person, "course/rules", moves=moves)["pictures"][-1]["notes"]
        line = next(note["line"] for note in kept if note["tone"] == "good")
        assert line in ask(person, "analysis", moves=moves)["rules"]
        coached = ask(person, "course/coach", moves=f"{moves} {letters(line)}")
        assert (coached["wins"], coached["verdict"]["title"]) == (True, "The rules agree")
        position = position_in(coached)
    assert position.loser == 0
    assert ">Done<" not in person.text("/learn/course")
    save(person, "course", chapter="coach", solution=write_game(position))
    assert person.text("/learn/course").count(">Done<") == 1


def test_analysis_has_rules_only_for_the_second_player_of_classic():
    person = Person()
    assert ask(person, "analysis", moves="AB AC AD")["rules"] == [[1, 2], [2, 3]]
    for query in ({"moves": "AB AC"}, {"moves": "AB AC", "variant": "two-lines"}):
        assert ask(person, "analysis", **query)["rules"] is None
    assert ask(person, "analysis", moves="AB DF AC CD BC")["rules"] is None


def test_the_coach_says_nothing_of_a_game_that_is_being_played_but_the_steps_stay_open():
    person, position = Person().as_guest(), chapter_positions("rules")[-1]
    friends_play(Person().as_guest(), person, write_game(position))
    where = {"chapter": "rules", "number": len(CHAPTERS["rules"])}
    line = letters(rule_lines(position)[0])
    for response in (
        person.get("/api/course/rules", {"moves": write_game(position)}),
        person.get("/api/course/coach", {"moves": f"{write_game(position)} {line}"}),
    ):
        assert refusal(response) == "fair_play"
    assert position_in(ask(person, "course/step", **where)) == position
    assert ask(person, "course/check", **where, lines=line)["right"]
    assert save(person, "course", **where, solution=line)["course"] == ["rules/8"]


def test_the_coach_steers_round_a_game_that_is_being_played():
    person, tried = Person().as_guest(), read_game(CLASSIC, "AB AC AD BC")
    replies = [tried.play(*move) for move in trapping_candidates(tried)]
    assert len(set(map(class_of, replies))) > 1
    friends_play(Person().as_guest(), person, write_game(replies[0]))
    for _ in range(20):
        after = position_in(ask(person, "course/coach", moves=write_game(tried)))
        assert class_of(after) != class_of(replies[0])


def test_an_endgame_step_can_be_played_out_during_a_game_that_stands_there():
    person, position = Person().as_guest(), chapter_positions("endgame")[-1]
    moves = write_game(position)
    renamed = moves.translate(str.maketrans("ABCDEF", "BCDEFA"))
    friends_play(Person().as_guest(), person, renamed)
    line = next(row["line"] for row in ask(person, "analysis", moves=moves)["lines"] if row["wins"])
    assert ask(person, "puzzles/reply", moves=f"{moves} {letters(line)}")["wins"]
    assert refusal(person.get("/api/analysis", {"moves": renamed})) == "fair_play"


def finale_game_at(person, position):
    body = {"mode": "practice", "level": "hard", "seat": 1}
    match = load_match(person.api("games", **body).json()["id"])
    moves = columns_of(match._replace(position=position))["moves"]
    Game.objects.filter(pk=match.id).update(moves=moves)
    return match.id


def is_at_stake(person, game):
    return ask(person, "course/finale", game=game)["at_stake"]


def test_rereading_a_step_is_never_help():
    person, position = Person().as_guest(), chapter_positions("rules")[6]
    game, where = finale_game_at(person, position), {"chapter": "rules", "number": 7}
    line = letters(rule_lines(position)[0])
    ask(person, "course/step", **where)
    ask(person, "course/check", **where, lines=line)
    save(person, "course", **where, solution=line)
    assert is_at_stake(person, game)


def test_whatever_would_void_a_finale_game_can_ask_first():
    person = Person().as_guest()
    grade, number, position = next(
        ("easy", number, puzzle.position)
        for number in range(1, 50)
        if (puzzle := run_puzzle("easy", number)).position.turn == 1
    )
    moves, line = write_game(position), letters(rule_lines(position)[0])
    finished = friends_play(person, Person().as_guest(), won_from(position))
    for route, query in (
        ("analysis", {"moves": moves}),
        ("puzzles/run", {"grade": grade, "number": number}),
        ("puzzles/reply", {"moves": f"{moves} {line}"}),
        ("course/rules", {"moves": moves}),
        ("course/coach", {"moves": f"{moves} {line}"}),
        (f"games/{finished}/chances", {}),
    ):
        game = finale_game_at(person, position)
        error = person.get(f"/api/{route}", {**query, "ask_first": "true"}).json()["error"]
        assert (error["code"], error["url"]) == ("finale_at_stake", f"/g/{game}")
        assert is_at_stake(person, game)
        ask(person, route, **query)
        assert not is_at_stake(person, game)

    game = finale_game_at(person, position)
    assert '"may_insist": true' in person.text(f"/g/{finished}/review")
    assert is_at_stake(person, game)
    assert '"may_insist": true' not in person.text(f"/g/{finished}/review?ask_first=false")
    assert not is_at_stake(person, game)


def win_by_the_rules(person, midway=lambda match: None, **options):
    body = {"mode": "practice", "level": "hard", "seat": 1, **options}
    match, rng = load_match(person.api("games", **body).json()["id"]), Random(1)
    while not match.is_over:
        if match.position.ply == 5:
            midway(match)
        match = draw(match.id, rng.choice(rule_lines(match.position)))
    assert match.loser == 0
    return match


def test_three_unaided_wins_against_hard_earn_the_mark():
    person = Person().as_guest()
    for wins in range(3):
        assert finale_wins(person.player.pk) == wins
        assert "Unbeatable" not in person.text("/profile")
        win_by_the_rules(person, lambda match: ask(person, "analysis", moves="AB CD"))
    assert "Unbeatable" in person.text("/profile")
    assert "The mark is on your profile" in person.text("/learn/course")
    position = chapter_positions("rules")[6]
    assert not is_at_stake(person, finale_game_at(person, position))
    assert ask(person, "analysis", moves=write_game(position), ask_first="true")["lines"]


def test_a_win_with_any_help_does_not_count():
    person = Person().as_guest()
    win_by_the_rules(person, level="medium")
    win_by_the_rules(person, moves=[[0, 1]])
    win_by_the_rules(person, lambda match: ask(person, f"games/{match.id}/hint"))
    for route in ("analysis", "course/rules"):
        win_by_the_rules(
            person, lambda match, route=route: ask(person, route, moves=write_game(match.position))
        )
    before_help_was_recorded = win_by_the_rules(person)
    Game.objects.filter(pk=before_help_was_recorded.id).update(times="")
    assert finale_wins(person.player.pk) == 0
