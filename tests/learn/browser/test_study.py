"""The review and the analysis board."""

import re
from random import Random

from playwright.sync_api import expect

from game.sim.opponents import random_candidates
from game.sim.variants import TWO_LINES
from tests.learn.browser.support import assert_on_first_screen, ink, press, says, type_lines
from tests.learn.games import SWINGS, moves_of, play_alone, play_friends, resign
from tests.support.browser import PHONE, assert_accessible, assert_fits_width, draw
from tests.support.client import position_of

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_a_review_opens_at_the_turning_point_and_leads_to_a_retry(open_page, visit):
    player = visit()
    game_id = play_friends(player, visit(), moves_of(SWINGS)).state["id"]
    page = open_page(f"/g/{game_id}/review", PHONE, client=player)
    says(page, "Press “Show me” to see why.")
    expect(page.locator("main .primary:visible")).to_have_text(["Show me"])
    expect(page.locator(".note.good")).to_have_count(2)
    assert "Marked lines: C–D, C–E." in page.text_content("#board-in-words").replace("\u2060", "")
    expect(page.locator(".strip .winner-0")).to_have_count(3)
    assert_accessible(page)
    page.keyboard.press("Home")
    for ply in range(1, 16):
        page.keyboard.press("ArrowRight")
        expect(ink(page)).to_have_count(ply)
        assert_on_first_screen(page)
    says(page, "had to close A–B–E")
    page.locator("#timeline").tap(position={"x": 2, "y": 10})
    says(page, "The empty board")
    press(page, "You drew C")
    page.wait_for_url("**/review#9")
    page.reload()
    says(page, "9. You drew C–F")
    press(page, "Try again from here")
    page.wait_for_url(re.compile(r"/g/\w+$"))
    state = player.state(page.url.rsplit("/", 1)[1])
    assert (state["mode"], state["level"], state["your_seats"]) == ("practice", "hard", [0])
    assert position_of(state).moves == moves_of(SWINGS)[:8]


def test_the_second_player_reviews_their_own_lines_in_orange(open_page, visit):
    player = visit()
    game_id = play_friends(visit(), player, moves_of(SWINGS)).state["id"]
    page = open_page(f"/g/{game_id}/review#1", client=player, color_scheme="dark")
    says(page, "1. Blue drew A–B")
    expect(ink(page, "1")).to_have_count(1)
    assert_accessible(page)
    page.get_by_role("link", name="Analyse").click()
    says(page, "Orange to move, and winning")
    expect(ink(page, "1")).to_have_count(1)
    expect(page.locator("#game-text")).to_have_value(SWINGS)
    press(page, "Go to the end")
    says(page, "Blue has lost")
    press(page, "One line back")
    says(page, "Safe lines: Orange 0, Blue 0")
    expect(page.get_by_role("button", name="Play the AI from here")).to_be_disabled()


def test_a_large_game_is_replayed_beside_its_chart(open_page, visit):
    player, rng = visit(), Random(4)
    socket = player.open(player.create("local", variant="shared-colours")["id"])
    state = socket.play_out(lambda state: rng.choice(random_candidates(position_of(state))))
    page = open_page(f"/g/{state['id']}/review", PHONE, client=player)
    expect(ink(page)).to_have_count(len(state["moves"]))
    expect(page.locator(".chart polyline")).to_have_count(3)
    assert_on_first_screen(page)
    assert_fits_width(page)
    assert_accessible(page)
    page.locator("#timeline").fill("1")
    says(page, "Safe lines: Orange 135, Blue 135, Green 135.")
    press(page, "Try again from here")
    page.wait_for_url(re.compile(r"/g/\w+$"))
    assert player.state(page.url.rsplit("/", 1)[1])["moves"] == state["moves"][:1]


def test_analysis_draws_for_both_sides_and_keeps_the_position_in_its_address(open_page):
    page = open_page("/learn/analysis", PHONE, **CLIPBOARD)
    says(page, "with perfect play Blue wins on line 15")
    draw(page, 0, 1)
    type_lines(page, "DE", "AC", "DF")
    says(page, "Orange 10, Blue 10")
    expect(page.locator("#rows li")).to_have_count(11)
    expect(page.locator("#rows li").last).to_contain_text("Loses at once Poison for Orange")
    expect(page.locator(".labels text")).to_have_count(11)
    assert_on_first_screen(page)
    assert_fits_width(page)
    assert_accessible(page)
    press(page, "One line back")
    page.wait_for_url("**/analysis?moves=AB-DE-AC-DF&ply=3")
    page.reload()
    expect(ink(page)).to_have_count(3)
    page.keyboard.press("ArrowRight")
    says(page, "Orange 10, Blue 10")
    press(page, "Loses at once")
    says(page, "Orange closed A–B–C")
    press(page, "Copy game")
    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == "classic: AB DE AC DF BC"
    press(page, "Clear the board")
    for ply in range(15):
        expect(ink(page)).to_have_count(ply)
        press(page, "Best line")
    says(page, "Orange has lost")


def test_pasting_names_the_wrong_move_and_loses_nothing(open_page):
    page = open_page("/learn/analysis?moves=AB-AB", expected_errors=["status of 400"])
    says(page, "Move 2, “AB”, is a line that is already drawn.")
    field = page.get_by_label("The game as text")
    field.fill("1. a-b, c-d\n2. a-c")
    press(page, "Load")
    expect(ink(page)).to_have_count(3)
    field.fill("ab cd <b>x")
    press(page, "Load")
    expect(page.locator("#problem")).to_contain_text("Move 3")
    expect(field).to_have_value("ab cd <b>x")
    expect(ink(page)).to_have_count(3)
    assert_accessible(page)
    page.get_by_label("Two lines").check()
    expect(page.locator("#problem")).to_be_empty()
    says(page, "Blue to move")
    page.wait_for_url("**/analysis?variant=two-lines&moves=AB-CD-AC")
    field.fill(page.url.replace("two-lines", "classic") + "-EF")
    press(page, "Load")
    expect(ink(page, "1")).to_have_count(2)
    expect(page.get_by_label("Classic")).to_be_checked()


def test_a_copied_game_and_a_games_link_keep_their_variant_and_colours(open_page, visit):
    player = visit()
    socket = play_friends(visit(), player, moves_of("AB CD EF", TWO_LINES), "two-lines")
    game_id, large = resign(socket)["id"], player.create("local", variant="big")["id"]
    path = f"/g/{game_id}/review"
    page = open_page(path, client=player, expected_errors=["status of 400"], **CLIPBOARD)
    press(page, "Copy game")
    page.get_by_role("button", name="Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")

    def paste(text):
        page.goto("/learn/analysis")
        says(page, "Join any two dots")
        page.get_by_label("The game as text").fill(text)
        press(page, "Load")

    for text, orange_lines in [(copied, 2), (f"Look at this ({player.url}/g/{game_id}).", 1)]:
        paste(text)
        expect(page.get_by_label("Two lines")).to_be_checked()
        expect(ink(page, "0")).to_have_count(orange_lines)
    paste(f"{player.url}/g/{large}")
    says(page, "too many dots")


def test_fair_play_says_why_and_links_to_the_game(open_page, visit):
    player = visit()
    copy = play_alone(player, moves_of(SWINGS)).state["id"]
    live = play_friends(player, visit(), moves_of(SWINGS)[:6]).state["id"]
    page = open_page(f"/g/{copy}/review#7", PHONE, client=player, expected_errors=["of 403"])
    for is_review in (True, False):
        says(page, "a game that you are still playing")
        link = page.get_by_role("link", name="Go to that game")
        expect(link).to_have_attribute("href", f"/g/{live}")
        expect(ink(page)).to_have_count(7)
        expect(page.locator(".note")).to_have_count(0)
        assert_on_first_screen(page)
        assert_accessible(page)
        if is_review:
            page.get_by_role("link", name="Analyse").click()
            page.wait_for_url("**/analysis?*")
    press(page, "Go to the start")
    says(page, "with perfect play Blue wins on line 15")
