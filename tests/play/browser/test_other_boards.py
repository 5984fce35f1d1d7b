"""The other small boards, from the first line to the review and the analysis board."""

from playwright.sync_api import expect

from tests.learn.browser.support import assert_on_first_screen, press, says, type_lines
from tests.support.browser import PHONE, assert_accessible, assert_fits_width, dot
from tests.support.services import wait_until

SOLVING_MS = 120_000
WORKING_OUT = ["status of 409"]


def test_a_drawn_game_is_scored_and_reviewed_as_one(open_page, visit):
    player = visit()
    game_id = player.create("local", variant="4-avoid-square")["id"]
    page = open_page(f"/g/{game_id}", PHONE, client=player)
    expect(page.locator("#detail")).to_contain_text("The shape is a loop of four lines.")
    for count, line in enumerate(["AB", "CD", "AC", "BD", "AD", "BC"], 1):
        type_lines(page, line)
        wait_until(lambda count=count: len(player.state(game_id)["moves"]) == count)
    expect(page.locator("#result-title")).to_have_text("It’s a draw")
    expect(page.locator("#result-score b")).to_have_text(["½", "½"])
    expect(page.get_by_role("link", name="Why there is no draw")).to_have_count(0)
    assert_accessible(page)
    page.get_by_role("link", name="Review").click()
    says(page, "The board is full")
    expect(page.locator(".strip .drawn")).to_have_count(7)
    page.get_by_role("link", name="Analyse").click()
    says(page, "It’s a draw")
    press(page, "Go to the start")
    says(page, "perfect play ends in a draw")
    expect(page.locator(".labels text, #rows li")).to_have_count(0)


def test_a_shape_to_make_is_marked_and_shown_by_its_own_sides(open_page, visit):
    player = visit()
    socket = player.open(player.create("local", variant="8-make-star-one-pen")["id"])
    for line in [(2, 4), (0, 2), (0, 4)]:
        socket.move(*line)
    path = f"/g/{socket.state['id']}"
    page = open_page(path, PHONE, client=player, expected_errors=WORKING_OUT)
    expect(page.locator("#colours")).to_have_count(0)
    dot(page, 0).tap()
    expect(dot(page, 7)).to_have_accessible_name("Dot H, the line from A wins")
    assert_fits_width(page)
    dot(page, 7).tap()
    expect(page.locator("#result-title")).to_have_text("Player 2 wins")
    expect(page.locator("#result-reason")).to_have_text("Player 2 completed a star from A.")
    expect(page.locator(".making .ink.losing")).to_have_count(3)
    expect(page.locator(".losing-shape")).to_have_count(0)

    page.goto(f"{path}/review#4")
    expect(page.locator("#caption")).to_contain_text("completed the shape", timeout=SOLVING_MS)
    assert_on_first_screen(page)
    assert_accessible(page)

    page.goto("/learn/analysis")
    says(page, "Blue wins on line 15")
    page.locator("#game-text").fill("7-avoid-triangle-one-pen: AG")
    press(page, "Load")
    expect(page.locator("#rows li")).to_have_count(20, timeout=SOLVING_MS)
    says(page, "Player 2 to move, and winning")
    assert_accessible(page)
