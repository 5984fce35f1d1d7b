"""The form that sets a game up."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.networks import lose_the_answer
from tests.support.playing import button

PLACES = """() => [...document.querySelectorAll("#new-game input")].map((input) => {
  const box = input.getBoundingClientRect();
  return [box.x, Math.round(box.y + scrollY)];
})"""
IS_UNCOVERED = """(element) => {
  const { left, bottom } = element.getBoundingClientRect();
  return document.elementFromPoint(left + 100, bottom - 2) === element;
}"""


def radio(page, name):
    return page.get_by_role("radio", name=re.compile(f"^{re.escape(name)}")).first


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_choice_moves_the_form(open_page, device):
    page = open_page(None, device)
    for path, choices in (
        ("/friend", ["7 days", "6", "Three players", "1 + 0", "Two lines"]),
        ("/practice", ["Three players", "Two lines"]),
        ("/pass-and-play", ["Three players", "Classic"]),
    ):
        page.goto(path)
        expect(page.locator("#start")).to_be_enabled()
        places = page.evaluate(PLACES)
        for choice in choices:
            radio(page, choice).check()
            assert page.evaluate(PLACES) == places, choice


def test_a_phone_shows_all_five_variants_and_the_cost_of_leaving_without_scrolling(open_page):
    page = open_page("/friend", PHONE)
    choices = page.locator(".choice").all()
    assert len(choices) == 5
    for choice in choices:
        expect(choice).to_be_in_viewport(ratio=1)
    radio(page, "Big board").check()
    expect(page.locator(".variants .shown")).to_contain_text("On 18 dots")
    leaving = page.locator("#leaving .shown")
    expect(leaving).to_contain_text("your opponent can claim the win")
    expect(leaving).to_be_in_viewport(ratio=1)
    assert leaving.evaluate(IS_UNCOVERED)
    radio(page, "3 days").check()
    expect(leaving).to_contain_text("Leave whenever you like")


def test_passing_over_a_variant_keeps_what_was_chosen(open_page):
    page = open_page("/practice")
    radio(page, "Classic").press("ArrowDown")
    expect(radio(page, "Second")).to_be_checked()
    page.keyboard.press("ArrowDown")
    expect(radio(page, "At random")).to_be_checked()
    for seat in ("First", "Third"):
        radio(page, seat).check()
        radio(page, "Two lines").check()
        expect(radio(page, "First" if seat == "First" else "Second")).to_be_checked()
        radio(page, "Three players").check()
        expect(radio(page, seat)).to_be_checked()


def test_pressing_again_after_a_lost_answer_makes_no_second_game(open_page, visit):
    player = visit()
    player.post("/api/me")
    page = open_page("/friend", client=player, expected_errors=["ERR_FAILED"])
    page.route("**/api/games", lose_the_answer, times=1)
    button(page, "Get the link").click()
    expect(page.locator("#problem")).to_contain_text("Cannot reach the server")
    button(page, "Get the link").click()
    page.wait_for_url("**/g/*")
    assert len(player.get("/api/games").json()["games"]) == 1

    page.go_back()
    button(page, "Get the link").click()
    page.wait_for_url("**/g/*")
    assert len(player.get("/api/games").json()["games"]) == 2
