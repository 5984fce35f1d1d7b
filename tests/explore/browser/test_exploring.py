"""The explore page, the picker and the printed pages in a real browser."""

import re

from playwright.sync_api import expect

from tests.support.browser import NARROW, PHONE, assert_accessible, assert_fits_width, double_tap
from tests.support.browser_printing import words_on_one_page
from tests.support.playing import button, by_tap, ink


def pick(page, part, value):
    page.locator(f"[name=board-{part}][value='{value}']").check()


def test_a_pupil_picks_a_board_plays_it_guesses_and_fills_the_table(open_page):
    page = open_page("/explore", PHONE, reduced_motion="reduce")
    expect(page.locator("#second")).to_be_visible()
    status = page.locator("#status").bounding_box()
    assert status["y"] + status["height"] <= PHONE["viewport"]["height"]
    assert_accessible(page)

    for part, value in (("dots", 4), ("shape", "star"), ("goal", "make"), ("pens", 1)):
        pick(page, part, value)
    expect(page).to_have_url(re.compile("/explore/4-make-star-one-pen$"))
    expect(page.locator("#board button")).to_have_count(4)
    by_tap(page, 0, 1)
    expect(ink(page)).to_have_count(2)
    page.reload()
    expect(ink(page)).to_have_count(2)

    # With one pen no game lasts beyond the fifth line, whatever the AI draws.
    headline = page.locator("#headline")
    while not page.locator("#again").is_visible():
        drawn = page.locator("#moves [translate=no]").all_text_contents()
        line = next(each for each in ("AC", "AD", "BC", "BD", "CD") if each not in drawn)
        by_tap(page, *("ABCD".index(dot) for dot in line))
        expect(page.locator("#moves li").nth(len(drawn))).to_be_attached()
        expect(headline).to_have_text(re.compile("Your turn|w[io]n|los"))
    expect(page.locator("#finding")).to_contain_text("Seen in 1 game")
    expect(page.locator("#finding")).not_to_contain_text("Computed here")

    page.locator("#guess-draw").scroll_into_view_if_needed()
    double_tap(page.locator("#guess-draw"))
    expect(page.locator("#finding")).to_contain_text("Computed here")
    expect(page.locator("#finding")).to_contain_text("You guessed a draw.")
    expect(page.locator("#cell-4-make-star-one-pen")).to_contain_text("player wins")
    expect(page.locator("#found .tag")).to_have_text("Boards: 1 of 100")
    assert_accessible(page)

    page.locator("#cell-5-make-path-one-pen").click()
    expect(page.locator("#board button")).to_have_count(5)
    expect(page.locator("[name=board-shape][value=path]")).to_be_checked()
    page.set_viewport_size(NARROW["viewport"])
    assert_fits_width(page)


def test_a_choice_that_cannot_be_loaded_is_taken_back(open_page):
    page = open_page("/explore", expected_errors=["ERR_FAILED"])
    expect(page.locator("#second")).to_be_visible()
    page.route("**/explore/*", lambda route: route.abort())
    page.locator("[name=board-dots][value='7']").click()
    expect(page.locator("#problem")).to_contain_text("Cannot reach the server")
    expect(page.locator("[name=board-dots][value='5']")).to_be_checked()


def test_a_teacher_prints_a_sheet_and_the_plan_and_runs_a_class_on_any_board(open_page):
    page = open_page("/learn/sheets?board=7-avoid-triangle")
    for part, value in (("dots", 8), ("shape", "four"), ("pens", 1)):
        pick(page, part, value)
    expect(page.locator("#sheet h2")).to_have_text("Avoid four joined dots, 8 dots, one pen")
    words = words_on_one_page(page.pdf(format="Letter"))
    assert words.count("H") == 4 and "/explore/8-avoid-four-one-pen" in " ".join(words)

    page.goto("/learn/investigation")
    assert "conjecture," in words_on_one_page(page.pdf(format="Letter"))

    page.goto("/class")
    page.get_by_text("Game and clock").click()
    page.locator("[name=variant]").select_option(label="Another board…")
    pick(page, "shape", "square")
    pick(page, "dots", 5)
    expect(page.locator(".board-rules .shown")).to_contain_text("a loop of four lines")
    button(page, "Get a code").click()
    page.wait_for_url("**/wall")
    code = page.url.split("/")[-2]
    assert page.request.get(f"/api/events/{code}").json()["variant"] == "5-avoid-square"


def test_a_class_is_sent_to_a_board(open_page, visit, server):
    teacher, pupil = visit(server), visit(server)
    code = teacher.post("/api/events", {"kind": "class"}).json()["code"]
    assert pupil.post(f"/api/events/{code}/join", {"name": "Ada"}).ok
    wall = open_page(f"/j/{code}/wall", client=teacher)
    page = open_page(f"/j/{code}", PHONE, client=pupil)
    wall.locator("#lesson").click()
    wall.get_by_text("A new task").click()
    wall.locator("[name=kind][value=board]").check()
    pick(wall, "dots", 4)
    button(wall, "Send everyone to it").click()
    expect(wall.locator("#activity")).to_have_text("Play and guess: Avoid a triangle, 4 dots")
    expect(page).to_have_url(re.compile("/explore/4-avoid-triangle$"))
    expect(page.locator("#status")).to_be_in_viewport(ratio=1)
    page.locator("#second").tap()
    expect(ink(page)).to_have_count(1)
    page.locator("#guess-draw").tap()
    expect(page.locator("#finding")).to_contain_text("You guessed right!")
