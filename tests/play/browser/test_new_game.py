"""The form that sets a game up."""

import re
from functools import partial
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.client import sign_up
from tests.support.networks import lose_the_answer
from tests.support.playing import button

PLACE = "(input) => [input.getBoundingClientRect().x, Math.round(input.getBoundingClientRect().y)]"


def radio(page, name):
    return page.get_by_role("radio", name=re.compile(f"^{re.escape(name)}")).first


def unfold(page):
    expect(page.locator("#start")).to_be_enabled()
    for summary in page.locator("#new-game summary").all():
        summary.click()


def made_game(page):
    page.locator("#start").click()
    page.wait_for_url("**/g/*")
    return page.request.get(f"/api/games/{page.url.rpartition('/')[2]}").json()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_choice_moves_from_under_the_finger(open_page, device):
    page = open_page(None, device)
    for path, choices in (
        ("/friend", ["Take your", "7", "6", "Three players", "Play now", "1 + 0", "Your own"]),
        ("/practice", ["Your own", "Three players", "Two lines"]),
        ("/pass-and-play", ["Three players", "The AI", "A person", "Classic"]),
    ):
        page.goto(path)
        unfold(page)
        for choice in map(partial(radio, page), choices):
            choice.click(trial=True)
            place = choice.evaluate(PLACE)
            choice.check()
            assert choice.evaluate(PLACE) == place, choice


def test_a_phone_shows_two_paces_the_button_and_the_cost_of_leaving_unscrolled(open_page):
    page = open_page("/friend", PHONE)
    expect(page.get_by_role("radio")).to_have_count(2)
    leaving = page.locator("#leaving :visible")
    expect(leaving).to_contain_text("your opponent can claim the win")
    for part in (page.locator("#start"), leaving):
        expect(part).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    radio(page, "Take your time").check()
    expect(leaving).to_contain_text("Leave whenever you like")
    assert made_game(page)["clock"]["days"] == 3


def test_what_does_not_apply_is_neither_shown_nor_sent(open_page, visit):
    page = open_page("/friend", client=sign_up(visit(), f"Folder {uuid4().int % 10**9}"))
    unfold(page)
    radio(page, "4").check()
    page.get_by_label("Rated").check()
    page.get_by_label("Player to challenge").fill("Tally Bot")
    expect(radio(page, "Third")).to_be_hidden()
    expect(radio(page, "Hard")).to_be_hidden()
    radio(page, "Three players").check()
    for text in ("Number of games", "Player to challenge", "Days for each turn"):
        expect(page.get_by_text(re.compile(f"^\\s*{text}"))).to_be_hidden()
    radio(page, "Third").check()
    assert_accessible(page)
    game = made_game(page)
    assert (game["your_seats"], game["rated"], game["match"]) == ([2], False, None)


@pytest.mark.parametrize("path", ["/friend", "/practice", "/pass-and-play"])
def test_any_small_board_is_under_more_games(open_page, path):
    page = open_page(f"{path}?variant=4-make-triangle", PHONE)
    expect(page.locator("#game-name")).to_have_text("4 dots")
    unfold(page)
    radio(page, "Classic").check()
    expect(page.locator(".board-picker")).to_be_hidden()
    radio(page, "Your own rules").check()
    page.locator("[name=board-dots][value='5']").check()
    expect(page.locator("#game-name")).to_have_text("5 dots")
    assert made_game(page)["variant"] == "5-make-triangle"


def test_passing_over_a_variant_keeps_what_was_chosen(open_page):
    page = open_page("/practice")
    unfold(page)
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
