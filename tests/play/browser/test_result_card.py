"""The first page's explanations, the result card's honesty, and the moments."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, draw
from tests.support.client import best_move, friend_game, position_of, worst_move
from tests.support.playing import CLOSING, button, ink, take_turns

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


def test_the_first_page_explains_itself_on_one_screen_and_has_the_puzzle_below(open_page):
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


def test_a_blank_board_gets_a_whole_card_later(open_page):
    page = open_page("/", PHONE)
    draw(page, 0, 1)
    expect(ink(page)).to_have_count(2)
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#result")).to_have_css("position", "fixed")
    expect(page.locator("#chances")).not_to_be_empty()


def test_the_card_says_whether_there_was_a_chance(open_page, visit):
    player = visit()

    def lose(choose=worst_move, **options):
        socket = player.open(player.create("practice", level="hard", **options)["id"])
        state = socket.play_out(choose)
        return state["id"], open_page(f"/g/{state['id']}", client=player)

    game_id, page = lose(seat=0)
    last = player.state(game_id)
    safe = len(position_of({**last, "moves": last["moves"][:-1]}).safe_moves())
    expect(page.locator("#chances")).to_contain_text(f"you still had {safe} safe line")

    def safe_if_possible(state):
        return (position_of(state).safe_moves() or position_of(state).legal_moves())[0]

    _, page = lose(safe_if_possible, seat=0)
    expect(page.locator("#chances")).to_have_text("The AI gave you no chance.")
    expect(page.get_by_role("link", name="To the course")).to_be_hidden()

    game_id, page = lose(seat=1)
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
    expect(page.locator(".moment, .stamp")).to_have_count(0)

    player.end_streak(1)
    page.get_by_label("Your name").fill("Rosa")
    button(page, "Save streak").click()
    rank = page.locator(".rosette text").text_content()
    expect(page.locator("#rank a")).to_have_text(f"Saved: number {rank} in the Hall of Fame")
    best, place = page.evaluate("vibrations")
    assert best != place


def test_the_card_counts_the_finales_wins_but_not_one_with_help(open_page, visit):
    player = visit()

    def card_after_a_win(*, with_undo=False):
        socket = player.open(player.create("practice", level="hard", seat=1)["id"])
        if with_undo:
            socket.move(*best_move(socket.until(lambda state: state["turn"] == 1)))
            socket.send("undo", ply=len(socket.until(lambda state: state["turn"] == 1)["moves"]))
            socket.until(lambda state: len(state["moves"]) == 1)
        game_id = socket.play_out(best_move)["id"]
        page = open_page(f"/g/{game_id}", client=player)
        expect(page.get_by_role("button", name="Play again")).to_be_visible()
        expect(page.get_by_role("button", name="Take it back")).to_be_hidden()
        return page.locator("#finale")

    expect(card_after_a_win(with_undo=True)).to_contain_text("this win does not count")
    for words in ("you have won 1 of 3", "you have won 2 of 3", "Unbeatable!"):
        expect(card_after_a_win()).to_contain_text(words)
