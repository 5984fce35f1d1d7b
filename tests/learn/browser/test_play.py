"""The puzzles, the lesson and the theorem."""

import re

from playwright.sync_api import expect

from game.sim.opponents import perfect_candidates
from game.sim.puzzles import daily_puzzle, played_out, run_puzzle
from tests.learn.browser.support import (
    assert_on_first_screen,
    ink,
    press,
    record_activities,
    says,
    solve,
    type_lines,
    zone_at_noon,
)
from tests.support.browser import PHONE, assert_accessible, dot, double_tap, draw


def wrong_line(position):
    return next(move for move in position.safe_moves() if move not in perfect_candidates(position))


def test_the_run_refutes_a_wrong_line_and_remembers_progress(open_page):
    page = open_page("/learn/puzzles", PHONE)
    first = run_puzzle("easy", 1).position
    says(page, "Puzzle 1 of 200")
    finished = record_activities(page)
    assert_on_first_screen(page)
    assert_accessible(page)
    type_lines(page, wrong_line(first))
    says(page, "you are the one who closes")
    expect(page.locator(".ink.losing.pen-0")).to_have_count(3)
    double_tap(page.get_by_role("button", name="Try again"))
    solve(page, first)
    assert finished() == [], "a class is sent only to the daily puzzle"
    expect(page.locator(".ink.losing.pen-1")).to_have_count(3)
    double_tap(page.get_by_role("button", name="Next puzzle"))
    says(page, "Puzzle 2 of 200")
    solve(page, run_puzzle("easy", 2).position)
    page.get_by_label("Hard").check()
    says(page, "Puzzle 1 of 33")
    with page.expect_response(lambda answer: '"hard"' in (answer.request.post_data or "")):
        press(page, "Skip")
    says(page, "Puzzle 2 of 33")
    press(page, "Show the line")
    expect(page.locator(".note.good")).to_have_count(1)
    page.reload()
    says(page, "Puzzle 2 of 33")
    expect(page.locator(".figures dd")).to_have_text(["2", "1"])
    page.get_by_label("Easy").check()
    says(page, "Puzzle 3 of 200")


def test_the_run_survives_spoilt_storage_and_a_lost_connection(open_page):
    page = open_page("/learn", expected_errors=["ERR_INTERNET_DISCONNECTED"])
    page.evaluate("""localStorage.puzzles = '{"grade": "x", "easy": -4, "solved": "many"}'""")
    with page.expect_request_finished(lambda request: request.url.endswith("/solution.json")):
        page.goto("/learn/puzzles")
    says(page, "Puzzle 1 of 200")
    page.context.set_offline(True)
    solve(page, run_puzzle("easy", 1).position)
    says(page, "at the first try")
    expect(page.locator("#unsaved")).to_contain_text("kept here")
    page.context.set_offline(False)
    expect(page.locator("#unsaved")).to_be_hidden()
    page.reload()
    says(page, "Puzzle 2 of 200")


def test_what_the_browser_held_moves_to_the_server(open_page, visit):
    player = visit()
    player.post("/api/me")
    page = open_page("/learn", client=player)
    page.evaluate("""localStorage.puzzles = '{"grade": "hard", "hard": 6, "solved": 4, "clean": 3}';
      localStorage.daily = '{"date": "2026-01-31", "solvedOn": "2026-01-31", "days": 9}'""")
    page.goto("/learn/puzzles")
    says(page, "Puzzle 6 of 33")
    assert page.evaluate("[localStorage.puzzles, localStorage.daily]") == ['{"grade":"hard"}', None]
    elsewhere = open_page("/learn/puzzles", client=player)
    expect(elsewhere.locator(".figures dd")).to_have_text(["4", "3"])
    elsewhere.goto("/learn/daily")
    expect(elsewhere.locator(".figures dd")).to_have_text(["0", "0", "9"])


def test_the_daily_result_counts_tries_across_a_reload_and_spoils_nothing(open_page):
    zone, today = zone_at_noon()
    position = daily_puzzle(today).position
    clipboard = ["clipboard-read", "clipboard-write"]
    page = open_page("/learn/daily", PHONE, permissions=clipboard, timezone_id=zone)
    with page.expect_response("**/api/progress/daily"):
        type_lines(page, wrong_line(position))
    page.reload()
    solve(page, position)
    expect(page.locator(".figures dd")).to_have_text(["1", "1", "1"])
    assert_on_first_screen(page)
    assert_accessible(page)
    page.reload()
    says(page, "Solved for today")
    expect(page.locator(".figures dd")).to_have_text(["1", "1", "1"])
    press(page, "Copy your result")
    page.get_by_role("button", name="Copied").wait_for()
    turns = len(played_out(position)) // 2
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        f"Six Dots daily puzzle, {page.text_content('#day')}",
        "Solved in 2 tries",
        "🟥🟩⬜",
        *["🟩⬜⬜"] * (turns - 1),
        page.url,
    ]


def test_the_lesson_from_first_line_to_win(open_page):
    page = open_page("/learn/lesson", PHONE)

    def step(words):
        says(page, words)
        assert_on_first_screen(page)

    step("Draw a line")
    finished = record_activities(page)
    assert_accessible(page)
    draw(page, 1, 3)
    step("starts at B or D")
    draw(page, 0, 2)
    step("Make your lines meet")
    draw(page, 3, 5)
    step("B–F is now poison")
    dot(page, 1).tap()
    expect(dot(page, 5)).to_have_class(re.compile("danger"))
    dot(page, 5).tap()
    step("That is how you lose")
    press(page, "Next")
    type_lines(page, "AB")
    step("draw the marked line, B–E")
    type_lines(page, "BE")
    step("Crossings don’t count")
    page.keyboard.press("Enter")
    step("And mixed colours?")
    type_lines(page, "AF")
    step("Mixed triangles don’t count")
    page.keyboard.press("Enter")
    step("Now win a game")
    type_lines(page, "BD")
    step("It was poison")
    press(page, "Try again")
    step("Blue’s only safe line is C–D")
    assert finished() == []
    type_lines(page, "CD")
    step("You win!")
    assert finished() == ["lesson"]
    assert_accessible(page)
    expect(page.get_by_role("link", name="Play a real game")).to_have_attribute("href", "/")


def test_five_dots_escape_and_six_lead_to_the_proof(open_page):
    page = open_page("/learn/no-draw#five-dots", PHONE)
    finished = record_activities(page)

    def colour(name, lines):
        page.get_by_label(name).check()
        type_lines(page, *lines.split())

    says(page, "A party of five")
    assert_accessible(page)
    colour("Friends", "AB BC AC")
    says(page, "A–B–C are all friends")
    colour("Strangers", "AC AD BD BE CE")
    colour("Friends", "CD DE AE")
    says(page, "It can be done!")
    assert_on_first_screen(page)
    press(page, "Now try six")
    says(page, "A sixth guest arrives")
    colour("Friends", "AC BC")
    colour("Strangers", "AD BD AE AF")
    says(page, "Stuck at A–B")
    press(page, "See why")
    for words in ("9 lines filled in", "A has five lines", "D, E and F", "Now look", "There it is"):
        says(page, words)
        assert_on_first_screen(page)
        press(page, "Next")
    says(page, "R(3,3) = 6")
    assert_on_first_screen(page)
    assert_accessible(page)
    press(page, "Back")
    says(page, "There it is: D–E–F")
    expect(page.locator("#board-six .ink.losing.pen-0")).to_have_count(3)
    for _ in range(3):
        press(page, "Back")
    page.locator('#board-six [data-dot="2"]').tap()
    says(page, "C has five lines")
    page.get_by_role("radio", name="Five dots").check()
    press(page, "Start over")
    says(page, "A party of five")
    press(page, "Show me a way")
    says(page, "It can be done!")
    assert finished() == ["five-dots"], "only the solution that the pupil found counts"


def test_the_proof_runs_on_an_example_or_on_a_played_game(open_page):
    page = open_page("/learn/no-draw#proof", PHONE, expected_errors=["status of 400"])
    says(page, "Here is one party.")
    press(page, "Next")
    says(page, "Friends: 3. Strangers: 2.")
    page.goto("/learn/no-draw?moves=BC+AE+BD+AF+CD")
    says(page, "your game, with its 10 unplayed lines filled in. We will follow B")
    for _ in range(4):
        assert_on_first_screen(page)
        press(page, "Next")
    says(page, "There it is")
    page.get_by_role("radio", name="Six dots").check()
    says(page, "B–C–D are all friends")
    expect(ink(page, "1")).to_have_count(2)
    page.goto("/learn/no-draw?variant=two-lines&moves=AB+AC+DE+DF+BC#six-dots")
    says(page, "A–B–C are all friends")
    page.goto("/learn/no-draw?moves=AB+BA")
    says(page, "Move 2, “BA”, is a line that is already drawn.")
