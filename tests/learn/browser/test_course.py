"""The course, the coach, missed wins, and the review's pictures."""

import re

import pytest
from playwright.sync_api import expect

from game.sim.course import CHAPTERS, chapter_positions
from game.sim.exercises import answers
from game.sim.notation import read_game
from game.sim.puzzles import best_reply, run_puzzle
from game.sim.three_rules import rule_lines
from game.sim.variants import CLASSIC
from tests.learn.browser.support import assert_on_first_screen, ink, press, says, type_lines
from tests.learn.games import SWINGS, moves_of, play_friends, resign
from tests.support.browser import PHONE, assert_accessible, assert_fits_width

UNEXPLAINED = "AB AC AD AE BC BE CE EF DF DE"
"""The last line throws a win away, and no rule of thumb finds a better one."""


def play_out(page, position):
    while not position.closed:
        expect(ink(page)).to_have_count(position.ply)
        move = best_reply(position)
        type_lines(page, move)
        position = position.play(*move)
        position = position.play(*best_reply(position))


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_can_be_finished_on_a_phones_first_screen(open_page, chapter):
    page = open_page(f"/learn/course/{chapter}", PHONE)
    saves = []
    page.on("response", lambda answer: answer.request.method == "POST" and saves.append(answer))
    for step, position in zip(CHAPTERS[chapter], chapter_positions(chapter), strict=True):
        page.locator(":is(#next, #reveal):visible").wait_for()
        assert_on_first_screen(page)
        if not step.lesson:
            if step.task == "endgame":
                play_out(page, position)
            else:
                type_lines(page, *answers(step.task, position)[-1])
            if page.locator("#check").is_visible():
                page.locator("#check").press("Enter")
            expect(page.locator(".caption-title.good")).to_have_text(re.compile("right|You win"))
            assert_on_first_screen(page)
        assert_fits_width(page)
        if position is not chapter_positions(chapter)[-1]:
            page.locator("#next:visible").press("Enter")
    assert_accessible(page)
    expect(page.locator("#onward")).to_be_visible()
    while len(saves) < sum(not step.lesson for step in CHAPTERS[chapter]):
        page.wait_for_event("response")
    page.goto("/learn/course")
    expect(page.locator(".chapters .tag")).to_have_text(["Done"])


def test_wrong_marks_are_explained_and_sets_are_drawn_on_the_board(open_page):
    position = chapter_positions("room")[2]
    first, *_ = sets = answers("own_set", position)
    page = open_page("/learn/course/room#3", PHONE)
    type_lines(page, *first, first[0])
    expect(page.locator(".band.marked")).to_have_count(len(first) - 1)
    press(page, "Check")
    says(page, f"there is a larger one, with {len(first)} lines")
    press(page, "Show me")
    expect(page.locator("#set-list button")).to_have_count(len(sets))
    page.locator("#set-list button").last.tap()
    expect(page.locator(".band.pen-0")).to_have_count(len(first))
    assert_accessible(page)


def test_a_coached_game_leads_to_the_finale(open_page):
    page = open_page("/learn/course/coach?moves=AB-AC-AD", PHONE)
    type_lines(page, "EF")
    says(page, "Rule 1 drops E–F: it is off the small board.")
    assert_on_first_screen(page)
    press(page, "Take back your line")
    press(page, "Show rule 1")
    expect(page.locator(".dot[data-outside]")).to_have_count(2)
    assert_accessible(page)
    position = read_game(CLASSIC, "AB AC AD")
    while not position.closed:
        with page.expect_response("**/api/course/coach?*") as coached:
            type_lines(page, rule_lines(position)[0])
        says(page, "The rules agree")
        assert_on_first_screen(page)
        position = read_game(CLASSIC, coached.value.json()["position"]["text"])
        if not position.closed:
            page.locator("#next").press("Enter")
    with page.expect_response("**/api/progress/course"):
        page.locator("#next").press("Enter")
    says(page, "You win!")
    page.get_by_role("link", name="On to the finale").click()
    expect(page.locator(".chapters .tag")).to_have_text(["Done"])
    assert_accessible(page)
    press(page, "Play the strongest AI")
    page.wait_for_url(re.compile(r"/g/\w+$"))
    expect(ink(page, "1")).to_have_count(1)
    for answer, is_at_stake in (("Not now", True), ("Hint", False)):
        page.locator("[data-tool=hint]").press("Enter")
        page.get_by_role("dialog").get_by_role("button", name=answer).press("Enter")
        expect(page.locator(".note.good")).to_have_count(0 if is_at_stake else 1)
        finale = page.request.get(f"/api/course/finale?game={page.url.rpartition('/')[2]}")
        assert finale.json()["at_stake"] is is_at_stake


def test_a_missed_win_leads_from_the_review_to_a_puzzle(open_page, visit):
    player = visit()
    game_id = play_friends(player, visit(), moves_of(SWINGS)).state["id"]
    page = open_page(f"/g/{game_id}/review", PHONE, client=player)
    press(page, "Show me")
    says(page, "Count before you draw")
    expect(ink(page)).to_have_count(8)
    page.locator("#why").press("Enter")
    says(page, "9. You drew C–F")
    expect(page.get_by_role("heading", name="You took 1 of 2 chances.")).to_be_visible()
    page.get_by_role("link", name="Try your missed wins").click()
    says(page, "You drew C–F here")
    assert_on_first_screen(page)
    assert_accessible(page)
    play_out(page, read_game(CLASSIC, SWINGS[:23]))
    says(page, "Put right!")
    press(page, "Next puzzle")
    says(page, "Nothing to put right")


def test_a_thrown_win_with_no_simple_reason_is_refuted_on_the_board(open_page, visit):
    player = visit()
    socket = play_friends(visit(), player, moves_of(UNEXPLAINED))
    page = open_page(f"/g/{resign(socket)['id']}/review", PHONE, client=player)
    says(page, "With best play from both sides, you have to close")
    expect(page.locator(".ink.losing.pen-0")).to_have_count(3)
    page.locator("#why").click()
    says(page, "Watch on the board how Blue can win")
    assert_on_first_screen(page)


def test_sets_that_do_not_fit_are_counted_and_can_be_reached(open_page):
    page = open_page("/learn/course/coach?moves=AB-AC-AD-BD-EF", PHONE)
    for rule in (1, 2):
        page.get_by_role("button", name=f"Show rule {rule}").press("Enter")
    sets, more = page.locator("#set-list button"), page.locator("#more-sets")
    for ahead in range(15, 0, -3):
        expect(more).to_have_text(f"+{ahead}")
        more.press("Enter")
    expect(more).to_have_accessible_name("Back to the first sets")
    expect(sets.nth(17)).to_be_in_viewport(ratio=0.9)
    assert_on_first_screen(page)


def test_a_solved_exercise_is_kept_until_it_is_stored(open_page):
    page = open_page("/learn/course/endgame#2", PHONE, expected_errors=["ERR_FAILED"])
    page.route("**/api/progress/course", lambda route: route.abort())
    play_out(page, chapter_positions("endgame")[1])
    expect(page.locator("#unsaved-mark")).to_be_in_viewport(ratio=1)
    assert_on_first_screen(page)
    page.get_by_role("link", name="All chapters").click()
    expect(page.locator("#unsaved")).to_contain_text("kept here")
    page.unroute("**/api/progress/course")
    expect(page.get_by_role("link", name="Carry on")).to_be_visible()


def test_help_outlives_a_change_of_grade_and_a_reload(open_page):
    page = open_page("/learn/puzzles", PHONE)
    press(page, "Show the line")
    says(page, "Draw it")
    page.get_by_text("Hard", exact=True).click()
    says(page, "Puzzle 1 of 33")
    page.get_by_text("Easy", exact=True).click()
    page.reload()
    play_out(page, run_puzzle("easy", 1).position)
    says(page, "Solved!")
    expect(page.locator(".figures dd")).to_have_text(["1", "0"])


@pytest.mark.parametrize(
    ("path", "words"), [("course/coach", "Blue drew"), ("analysis?moves=AB-CD", "No line wins")]
)
def test_a_board_whose_first_answer_fails_is_clean_and_can_try_again(open_page, path, words):
    page = open_page("", PHONE, expected_errors=["ERR_FAILED"])
    page.route("**/api/**", lambda route: route.abort())
    page.goto(f"/learn/{path}")
    says(page, "Cannot reach the server")
    expect(page.locator(".board .guide")).to_have_count(15)
    page.unroute("**/api/**")
    page.locator("#retry").press("Enter")
    says(page, words)
