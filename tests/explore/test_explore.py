"""The explore page's guesses and table, its sheets, and a board as a task."""

import json
import re

import pytest

from game.accounts.queries.personal_data import personal_data
from game.learn.explore import findings
from game.learn.explore.picker import full_id
from game.play.queries.games import load_match
from game.sim import Solution, solve
from game.sim.variants import BOARDS
from tests.events.classroom import code_of, ok
from tests.homework.school import SchoolClass
from tests.learn.support import draw
from tests.support.people import Person

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def solutions(monkeypatch):
    """Small boards are solved in this process. Others wait until a test gives their solution."""
    given = {}

    def known_solution(board):
        return solve(board) if board.answers_at_once else given.get(board.id)

    monkeypatch.setattr(findings, "known_solution", known_solution)
    return given


def guess(person, board, winner, **more):
    return person.api("progress/board", board=board, guess=winner, **more)


def words_of(person, path, part):
    markup = re.search(rf'<section id="{part}".*?</section>', person.text(path), re.DOTALL)[0]
    return " ".join(re.sub(r"<.*?>", " ", markup, flags=re.DOTALL).split())


def cells(person, path):
    pattern = r'id="cell-([\w-]+)".*?class="counter (\w+)'
    return dict(re.findall(pattern, person.text(path), re.DOTALL))


def play_out(person, board, mode="practice"):
    game = ok(person.api("games", mode=mode, variant=board, seat=0, level="easy"))["id"]
    while not (match := load_match(game)).is_over:
        draw(game, match.position.legal_moves()[0])


def page_data(person, path):
    return json.loads(re.search(r'<script id="page".*?>(.*?)</script>', person.text(path))[1])


def test_the_answer_is_shown_only_after_a_guess_and_the_first_guess_stands():
    ada, path = Person(), "/explore/5-make-triangle"
    assert "Computed here" not in ada.text(path)
    assert set(cells(ada, path).values()) == {"unknown"}
    assert ok(guess(ada, "5-make-triangle", "draw")) == {"guess": "draw"}
    assert ok(guess(ada, "5-make-triangle", "first")) == {"guess": "draw"}
    shown = words_of(ada, path, "finding")
    assert shown.startswith("You guessed a draw. The first player wins")
    assert "ends on line 7" in shown and "Computed here, from all 135 different" in shown
    assert "Next: Make a triangle, 6 dots" in shown
    found = {board: state for board, state in cells(ada, path).items() if state != "unknown"}
    assert found == {"5-make-triangle": "first"}
    assert "Computed here" not in Person().text(path)


def test_the_perfect_game_is_held_back_while_one_plays_a_person_on_that_board():
    ada, boards = Person(), ("5-make-triangle", "5-avoid-triangle")

    def shown():
        return ["A perfect game" in ada.text(f"/explore/{board}") for board in boards]

    for board in boards:
        ok(guess(ada, board, "draw"))
    game = ada.game_with(Person(), variant=boards[0])
    draw(game, load_match(game).position.legal_moves()[0])
    assert shown() == [False, True]
    ada.resign(game)
    assert shown() == [True, True]


def test_a_board_that_is_being_worked_out_or_unsolved_names_no_winner(solutions):
    ada, path = Person(), "/explore/8-avoid-four"
    ok(guess(ada, "8-avoid-four", "draw"))
    assert "Working it out" in words_of(ada, path, "finding") and "data-working" in ada.text(path)
    solutions["8-avoid-four"] = Solution(None, None, None)
    shown = words_of(ada, path, "finding")
    assert shown.startswith("You guessed a draw. Not solved") and "Computed" not in shown
    assert "data-working" not in ada.text(path)


def test_the_table_marks_every_board_from_the_ramsey_number_up():
    def without_draws(path):
        pattern = r'<td class="no-draw">\s*<a id="cell-([\w-]+)"'
        return set(re.findall(pattern, Person().text(path)))

    firsts = {"triangle": 6, "square": 6, "star": 6, "path": 5}
    marked = {f"{n}-avoid-{shape}" for shape, first in firsts.items() for n in range(first, 9)}
    assert without_draws("/explore") == marked
    assert len(without_draws("/explore/4-make-four-one-pen")) == 25


def test_every_board_has_a_link_and_a_sheet():
    ada = Person()
    for board in list(BOARDS.values())[::7]:
        assert page_data(ada, f"/explore/{full_id(board)}")["rules"]["id"] == board.id
        assert f"/explore/{full_id(board)}<" in ada.text(f"/learn/sheets?board={board.id}")
    assert page_data(ada, "/explore/classic")["id"] == "6-avoid-triangle"
    for other in ("big", "9-avoid-triangle", "5-avoid-circle"):
        assert ada.get(f"/explore/{other}").status_code == 404
        assert ada.get(f"/learn/sheets?board={other}").status_code == 404
        assert code_of(guess(ada, other, "draw")) == "bad_request"


def test_own_games_are_shown_as_evidence_and_an_unfinished_one_is_resumed():
    ada, board = Person(), "4-make-star-one-pen"
    play_out(ada, board, "local")
    play_out(ada, board, "local")
    shown = words_of(ada, f"/explore/{board}", "finding")
    assert "The first player Seen in 2 games 2nd The second player =" in shown
    game = ok(ada.api("games", mode="practice", variant=board, seat=0))["id"]
    assert page_data(ada, f"/explore/{board}")["unfinished"]["id"] == game
    ada.resign(game)
    assert page_data(ada, f"/explore/{board}")["unfinished"] is None


def test_guesses_follow_a_guest_into_an_account_and_leave_the_device_with_it():
    device, board = Person(), "5-avoid-triangle-one-pen"
    ok(guess(device, board, "second"))
    device.signed_up("Ada")
    assert "You guessed right!" in words_of(device, f"/explore/{board}", "finding")
    [attempt] = personal_data(device.player)["learning"]["attempts"]
    assert (attempt["key"], attempt["trail"]) == (board, "second")
    # From a tab that was opened before the login.
    assert code_of(guess(device, "4-avoid-star", "draw", account=0)) == "not_allowed"
    device.post("/logout")
    assert set(cells(device, f"/explore/{board}").values()) == {"unknown"}


def test_a_board_as_homework_takes_a_game_and_a_guess_in_either_order():
    school, board = SchoolClass("Ada", "Bo"), "5-avoid-star"
    ada, bo = school.devices["Ada"], school.devices["Bo"]
    ok(guess(bo, board, "draw"))
    task = ok(school.try_to_set("board", board=board))
    assert (task["title"], task["of"]) == ("Play and guess: Avoid a star, 5 dots", 2)
    assert ada.get(task["url"]).url == f"/explore/{board}"
    play_out(ada, "4-avoid-star")
    ada.resign(ok(ada.api("games", mode="practice", variant=board))["id"])
    assert (school.done("Ada"), school.done("Bo")) == ([(0, 2)], [(1, 2)])
    assert cells(ada, "/explore")[board] == "unknown"
    for pupil in (ada, ada, bo):
        play_out(pupil, board)
    assert (school.done("Ada"), school.done("Bo")) == ([(1, 2)], [(2, 2)])
    ok(guess(ada, board, "first"))
    assert school.done("Ada") == [(2, 2)]
    assert code_of(school.try_to_set("board", board="big")) == "bad_request"


def test_the_lesson_plan_works_its_answers_out_when_asked():
    teacher = Person()
    assert not cells(teacher, "/learn/investigation")
    answers = cells(teacher, "/learn/investigation?answers")
    assert (answers["5-avoid-square"], answers["7-avoid-square"]) == ("draw", "working")
    assert teacher.get("/learn/investigation?answers")["Refresh"] == "3"
