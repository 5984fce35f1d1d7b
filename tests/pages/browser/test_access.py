"""Narrow screens, large text, forced colours and browsers that translate."""

import pytest
from playwright.sync_api import expect

from tests.learn.games import SWINGS, moves_of, play_alone
from tests.support.browser import dot

PAGES = ["", "/lesson", "/how-to-play", "/analysis?moves=AB-CD", "/daily", "/puzzles", "/no-draw"]
PAGES += ["/sheets", "/teachers"]
_OVERFLOWING = """[...document.querySelectorAll("body *:not(svg *, .unseen, .unseen *)")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth + 1)
  .map((each) => each.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(
    ("width", "height", "text_px"), [(320, 568, 16), (568, 320, 16), (360, 640, 32), (740, 360, 24)]
)
def test_nothing_overflows_a_small_screen(open_page, visit, width, height, text_px):
    player = visit()
    game_id = play_alone(player, moves_of(SWINGS)).state["id"]
    player.create("friend", clock={"days": 14})
    page = open_page(None, {"viewport": {"width": width, "height": height}}, client=player)
    page.context.new_cdp_session(page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": text_px}}
    )
    for path in ["/games", f"/g/{game_id}/review", *(f"/learn{each}" for each in PAGES)]:
        page.goto(path)
        if page.locator("#caption").count():
            page.locator(".caption-title").wait_for()
        assert page.evaluate(_OVERFLOWING) == [], path
    assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{text_px}px"
    if text_px == 16:
        assert page.locator(".masthead").bounding_box()["height"] == 52
    page.get_by_label("Menu and settings").click()
    page.get_by_label("Dark").check()
    assert page.evaluate(_OVERFLOWING) == []


def test_forced_colours_keep_the_marks_that_carry_meaning(open_page, visit):
    page = open_page("/learn/analysis?moves=AB-DE-AC-DF", forced_colors="active")
    page.locator(".labels text").first.wait_for()
    dot(page, 1).click()
    for mark in (".dot.held span", ".dot.danger span"):
        expect(page.locator(mark)).not_to_have_css("box-shadow", "none")
    page.goto(f"/g/{play_alone(visit(), moves_of(SWINGS)).state['id']}/review")
    for side, colour in enumerate(["rgb(221, 95, 11)", "rgb(47, 127, 224)"]):
        expect(page.locator(f".winner-{side} span").first).to_have_css("background-color", colour)
    on_button, on_page = page.evaluate(
        "[retry, document.body].map((each) => getComputedStyle(each).color)"
    )
    assert on_button == on_page, "a filled button's text must not take the page's background"


def test_names_of_lines_are_kept_from_a_translator(open_page):
    page = open_page("/learn/analysis?moves=AB-DE-AC-DF-BC")
    expect(page.locator("#caption [translate=no]")).to_have_text("A\u2060–\u2060B\u2060–\u2060C")
    expect(page.locator("#moves [translate=no]")).to_have_text(["AB", "DE", "AC", "DF", "BC"])
