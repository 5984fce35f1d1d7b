"""The first page's explanations, the result card's honesty, and the moments."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, draw
from tests.support.client import best_move, friend_game, worst_move
from tests.support.playing import CLOSING, button, ink, spoken, take_turns

RECORD_DEVICE = """
window.vibrations = [];
navigator.vibrate = (pattern) => vibrations.push(pattern);
navigator.share = async (data) => { window.shared = data; };
"""


def touched_page(open_page, path, client, **options):
    """A phone that records what it is asked to do, and has been tapped, so that it may."""
    page = open_page(None, PHONE, client=client, **options)
    page.add_init_script(RECORD_DEVICE)
    page.goto(path)
    page.locator(".card-links").wait_for(state="attached")
    page.locator("#headline").tap()
    return page


def test_the_first_page_explains_itself_and_its_first_line_makes_the_game(open_page):
    page = open_page("/", PHONE)
    main = page.get_by_role("main")
    for part in (main.get_by_text("You are orange"), page.locator(".key b, #tools")):
        for each in part.all():
            expect(each).to_be_in_viewport(ratio=1)
    expect(page.locator(".key b")).to_have_text("Six Dots")
    puzzle = main.get_by_role("link", name="Daily puzzle")
    expect(puzzle).not_to_be_in_viewport()
    button(page, "What this meter means").tap()
    expect(page.get_by_text("Each win makes it more careful.")).to_be_visible()
    assert_accessible(page)
    puzzle.scroll_into_view_if_needed()
    expect(puzzle.locator(".stroke").first).to_be_attached()

    assert [cookie["name"] for cookie in page.context.cookies()] == ["csrftoken"]
    page.keyboard.press("Escape")
    draw(page, 0, 3)
    expect(ink(page)).to_have_count(2)
    expect(page.locator(".ink.pen-1.latest")).to_have_count(1)
    expect(spoken(page)).to_contain_text("You joined A and D.The AI joined")
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#result")).to_have_css("position", "fixed")
    expect(page.locator("#chances")).not_to_be_empty()

    button(page, "Play again").click()
    expect(ink(page)).to_have_count(0)
    draw(page, 0, 1)
    expect(ink(page)).to_have_count(2)
    lines = page.locator("#moves").text_content()
    page.reload()
    expect(page.locator("#moves")).to_have_text(lines)


def test_the_card_says_whether_there_was_a_chance(open_page, visit):
    player = visit()
    socket = player.open(player.create("practice", level="hard", seat=1)["id"])
    game_id = socket.play_out(worst_move)["id"]
    page = open_page(f"/g/{game_id}", client=player)
    line = player.get(f"/api/games/{game_id}/chances").json()["missed"][-1]["line"]
    link = page.get_by_role("link", name=f"You had a win at line {line}.")
    expect(link).to_have_attribute("href", f"/g/{game_id}/review#{line}")
    expect(page.get_by_role("link", name="To the course")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Why there is no draw").click()
    page.wait_for_url("**/learn/no-draw")


@pytest.mark.parametrize(("motion", "vibrations"), [("no-preference", 1), ("reduce", 0)])
def test_a_win_has_its_moment_once_and_can_be_shared(open_page, visit, motion, vibrations):
    host, guest = visit(), visit()
    sockets = friend_game(host, guest)
    path = f"/g/{sockets[0].state['id']}"
    page = touched_page(open_page, path, guest, reduced_motion=motion)
    take_turns(*sockets, CLOSING)
    expect(page.locator(".stars")).to_be_visible()
    button(page, "Share").click()
    assert page.evaluate("shared.url") == f"{guest.url}{path}?replay"
    assert page.evaluate("shared.text").startswith("I won")
    assert page.evaluate("vibrations.length") == vibrations
    assert_accessible(page)
    board, card = (page.locator(each).bounding_box() for each in ("#board", "#result"))
    assert board["y"] + board["height"] <= card["y"] + 1

    page.reload()
    expect(page.locator("#headline")).to_have_text("You win!")
    expect(page.locator(".stars")).to_have_count(0)
    picture = page.locator("meta[property='og:image']").get_attribute("content")
    assert picture.startswith(f"{guest.url}{path}/preview.png")


def test_a_new_best_and_a_place_in_the_hall_of_fame_have_their_own(open_page, visit):
    player = visit()
    while True:
        player.create("streak")
        page = touched_page(open_page, "/", player)
        if player.finish_streak_game(best_move)["next"]:
            break
        page.close()
    expect(page.locator("#announcer")).to_contain_text("New best!")
    expect(page.get_by_role("link", name="Review that win")).to_be_visible()
    expect(page.locator(".moment, .stamp, .ink")).to_have_count(0)
    expect(page.locator("#streak, #best, #care")).to_have_text(["1", "1", "19% perfect moves"])
    draw(page, 1, 2)
    expect(ink(page)).to_have_count(2)

    player.end_streak(1)
    page.get_by_label("Your name").fill("Rosa")
    button(page, "Save streak").click()
    rank = page.locator(".rosette text").text_content()
    expect(page.locator("#rank a")).to_have_text(f"Saved: number {rank} in the Hall of Fame")
    best, place = page.evaluate("vibrations")
    assert best != place


def test_the_card_counts_a_win_for_the_finale(open_page, visit):
    player = visit()
    socket = player.open(player.create("practice", level="hard", seat=1)["id"])
    page = open_page(f"/g/{socket.play_out(best_move)['id']}", client=player)
    expect(page.locator("#finale")).to_contain_text("you have won 1 of 3")
    button(page, "Swap sides").click()
    expect(page.locator(".seat-detail").first).to_have_text("1st to move")
    expect(ink(page)).to_have_count(0)
