"""Ratings, tokens and the bot's badge, as people meet them."""

import requests
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits_width, double_tap
from tests.support.client import sign_up


def assert_sound(page):
    assert_accessible(page)
    assert_fits_width(page)


def test_a_programmer_makes_a_bot_and_a_token_and_revokes_it(open_page, visit, server):
    page = open_page("/account", PHONE, client=sign_up(visit(), "Robo Browser"))
    page.get_by_role("link", name="Tokens and bots").tap()
    page.get_by_label("What is the token for?").fill("Laptop")
    double_tap(page.get_by_role("button", name="Make a token"))
    token = page.locator("#secret").inner_text()
    assert_sound(page)
    page.reload()
    expect(page.locator(".tokens li")).to_have_count(1)
    expect(page.locator("#secret, #problem")).to_have_count(0)

    page.get_by_label("I know that this cannot be undone").check()
    page.get_by_role("button", name="Make this account a bot").tap()
    expect(page.get_by_role("heading", name="This account is a bot")).to_be_visible()
    with requests.Session() as program:
        program.trust_env = False
        program.headers["Authorization"] = f"Bearer {token}"
        assert program.get(f"{server.url}/api/me").json()["bot"] is True
        page.get_by_role("button", name="Revoke Laptop").tap()
        expect(page.get_by_text("The token is revoked.")).to_be_visible()
        assert program.get(f"{server.url}/api/me").status_code == 401
    page.goto("/profile")
    expect(page.locator("h1 .bot-badge")).to_be_visible()


def test_a_rated_win_shows_on_the_profile_and_the_board_says_what_is_missing(open_page, visit):
    winner, loser = sign_up(visit(), "Wanda Rated"), sign_up(visit(), "Lou Rated")
    game = winner.create("friend", variant="big", rated=True, seat=0)["id"]
    loser.join(game)
    first, second = winner.open(game), loser.open(game)
    first.move(0, 1), second.move(2, 3)
    second.send("resign")
    second.until(lambda state: state["status"] == "finished")

    page = open_page("/profile", PHONE, client=winner, color_scheme="dark")
    expect(page.get_by_role("img", name="from 1500 to 1662")).to_be_visible()
    assert_sound(page)
    page.goto("/hall-of-fame")
    page.get_by_role("link", name="Ratings").tap()
    page.get_by_role("link", name="Big board").tap()
    expect(page.get_by_text("at least 9 more results")).to_be_visible()
    assert_sound(page)
    page.get_by_role("link", name="Bots", exact=True).tap()
    expect(page.get_by_role("link", name="Ramsey Bot")).to_be_visible()
    assert_sound(page)
