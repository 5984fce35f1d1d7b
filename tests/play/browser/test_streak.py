import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, draw
from tests.support.client import best_move, sign_up
from tests.support.networks import lose_the_answer
from tests.support.playing import button, ink, spoken


def test_resigning_offers_the_streak_until_it_is_saved(open_page, visit):
    player = visit()
    player.build_streak(2)
    page = open_page(
        "/", PHONE, client=player, color_scheme="dark", expected_errors=["status of 400"]
    )
    draw(page, 0, 1)
    expect(ink(page)).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.get_by_role("heading", name="A streak of 2 wins")).to_be_focused()

    page.reload()
    expect(page.locator("#rank")).to_contain_text("It would be number")
    page.get_by_role("button", name="Save streak").click()
    expect(page.locator("#save-problem")).not_to_be_empty()
    assert_accessible(page)
    page.get_by_label("Your name").press_sequentially("Ada Resigns")
    page.get_by_role("button", name="Save streak").click()
    expect(page.locator("#rank")).to_contain_text("Saved")
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#streak")).to_have_text("0")
    expect(ink(page)).to_have_count(0)
    page.get_by_role("link", name="Hall of Fame").first.click()
    expect(page.get_by_role("main").get_by_text("Ada Resigns").first).to_be_visible()


def test_a_won_game_waits_for_someone_who_steps_through_it(open_page, visit):
    player = visit()
    while True:
        player.create("streak")
        page = open_page("/", PHONE, client=player)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        if player.finish_streak_game(best_move)["next"]:
            break
        page.close()
    button(page, "Previous line").press("Enter")
    page.clock.run_for(4_000)
    page.clock.resume()
    expect(spoken(page)).to_contain_text("The next game has begun.")
    expect(page.locator("#headline")).to_contain_text("Line ")
    button(page, "Next game").click()
    expect(ink(page)).to_have_count(0)
    expect(spoken(page)).to_contain_text("A new game begins.")


def test_an_unsaved_streak_stays_on_offer_and_a_second_save_shows_the_entry(open_page, visit):
    player = visit()
    player.end_streak(1)
    page = open_page("/", PHONE, client=player, expected_errors=["ERR_FAILED", "status of 409"])
    button(page, "Play again").click()
    offer = page.get_by_role("link", name="Save your last streak")
    expect(offer).to_be_visible()
    page.reload()
    offer.click()

    page.get_by_label("Your name").fill("Ada")
    page.route("**/api/hall-of-fame", lose_the_answer, times=1)
    button(page, "Save streak").click()
    expect(page.locator("#save-problem")).to_contain_text("Cannot reach the server")
    button(page, "Save streak").click()
    expect(page.locator("#rank")).to_contain_text("Saved: number")
    expect(page.locator("#save")).to_be_hidden()
    button(page, "Play again").click()
    expect(page.get_by_role("link", name="How to play")).to_be_visible()


@pytest.mark.parametrize(
    ("answer", "name"), [("No, that is someone else", "Ada"), ("Yes, change my name", "Bo")]
)
def test_another_name_on_a_shared_device_is_asked_about(open_page, visit, answer, name):
    player = visit()
    player.post("/api/me/name", {"name": "Ada"})
    player.end_streak(1)
    page = open_page("/", PHONE, client=player)
    page.get_by_label("Your name").fill("Bo")
    button(page, "Save streak").click()
    expect(page.get_by_role("dialog")).to_contain_text("This device last played as Ada.")
    button(page, answer).click()
    expect(page.locator("#rank")).to_contain_text("Saved")
    assert player.get("/api/me").json()["name"] == name


def test_a_streak_below_an_accounts_best_is_given_no_rank(open_page, visit):
    player = sign_up(visit(), "Two then one")
    player.post("/api/hall-of-fame", {"game": player.end_streak(2)["id"]})
    player.end_streak(1)
    page = open_page("/", client=player)
    expect(page.locator("#rank")).to_contain_text("already shows your best streak, of 2.")
    assert_accessible(page)
    button(page, "Save streak").click()
    expect(page.locator("#rank")).to_have_text(
        "Saved. The Hall of Fame shows your best streak, of 2."
    )


def test_a_player_barred_since_the_page_opened_is_not_asked_to_save(open_page, visit, server):
    player = visit()
    game_id = player.build_streak(1)["id"]
    page = open_page("/", client=player)
    owner = "SELECT player0_id FROM game_game WHERE id = %s"
    server.sql(f"UPDATE game_player SET is_barred = %s WHERE id = ({owner})", True, game_id)
    player.open(game_id).send("resign")
    expect(page.locator("#rank")).to_have_text("This streak cannot go in the Hall of Fame.")
    expect(page.locator("#save")).to_be_hidden()
    button(page, "Play again").click()
    expect(page.get_by_role("link", name="How to play")).to_be_visible()
