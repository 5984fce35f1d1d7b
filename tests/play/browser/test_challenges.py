"""Challenges, rated games, bots and paired games on the game page."""

import re
import secrets

from playwright.sync_api import expect

from tests.support.browser import NARROW, PHONE, assert_accessible, draw
from tests.support.client import sign_up
from tests.support.playing import button, finished_friend_game
from tests.support.services import wait_until


def account(visit, name):
    """A client, and a name that no other test on the server has."""
    name = f"{name} {secrets.randbelow(10**6)}"
    return sign_up(visit(), name), name


def link(page, name):
    return page.get_by_role("main").get_by_role("link", name=name, exact=True)


def test_a_rated_challenge_is_accepted_and_changes_the_rating(open_page, visit):
    (ada, ada_name), (bo, bo_name) = account(visit, "Ada"), account(visit, "Bo")
    host = open_page("/lobby", PHONE, client=ada)
    host.get_by_text("Rated matches and more games").click()
    host.get_by_role("radio", name="Rated").check()
    host.get_by_label("The name of their account").fill(bo_name)
    button(host, "Challenge").click()
    host.get_by_text("More options").click()
    expect(host.get_by_role("radio", name="2 + 2")).to_be_checked()
    expect(host.get_by_role("radio", name="None")).to_be_hidden()
    expect(host.get_by_text("Number of games")).to_be_hidden()
    host.locator("#games summary").click()
    host.get_by_role("radio", name="Big board").check()
    expect(host.get_by_role("radio", name="5 + 3")).to_be_checked()
    host.get_by_role("radio", name="First", exact=True).check()
    assert_accessible(host)
    button(host, "Send the challenge").click()
    expect(host.get_by_role("heading", name=f"Waiting for {bo_name}")).to_be_visible()
    expect(host.locator("#link")).to_be_hidden()

    watcher = open_page(host.url)
    expect(watcher.locator("#challenge-title")).to_have_text(f"{ada_name} has challenged {bo_name}")
    expect(watcher.locator("#join")).to_be_hidden()
    assert_accessible(watcher)
    watcher.close()
    guest = open_page(host.url, PHONE, client=bo)
    expect(guest.locator("#join-terms")).to_contain_text("It is rated.")
    button(guest, "Accept").click()
    expect(host.locator(".seat-detail").first).to_contain_text("1500?")
    draw(host, 0, 1)
    draw(guest, 2, 3)
    socket = ada.open(host.url.rpartition("/")[2])
    socket.until(lambda state: len(state["moves"]) == 2)
    socket.send("resign")
    expect(guest.locator("#result-rating")).to_have_text(
        "Your rating is now 1662 (+162), and still settling."
    )
    expect(host.locator("#result-rating")).to_have_text(
        "Your rating is now 1338 (−162), and still settling."
    )
    assert_accessible(guest)

    button(guest, "More").click()
    guest.get_by_role("dialog").get_by_role("link", name="Challenge").click()
    expect(guest.get_by_label("Player to challenge")).to_have_value(ada_name)
    expect(guest.get_by_label("Rated")).to_be_checked()
    expect(guest.locator("#game-name")).to_have_text("Big board")
    guest.get_by_text("More options").click()
    guest.get_by_label("Player to challenge").fill("tally bot")
    expect(guest.get_by_role("radio", name="None")).to_be_checked()


def test_a_declined_challenge_tells_both(open_page, visit):
    host, (bo, name) = account(visit, "W" * 13)[0], account(visit, "Bo")
    path = f"/g/{host.create('friend', opponent=name)['id']}"
    sender, guest = open_page(path, client=host), open_page("/learn", NARROW, client=bo)
    notice = guest.locator("#turn-notice a > span")
    expect(notice).to_contain_text("challenges you")
    assert notice.evaluate("(words) => words.scrollHeight <= words.clientHeight + 2")
    notice.click()
    button(guest, "Decline").click()
    expect(guest.locator("#result-reason")).to_have_text("You declined the challenge.")
    expect(sender.locator("#result-reason")).to_have_text(f"{name} declined the challenge.")
    expect(link(sender, "New game")).to_be_visible()


def test_an_unknown_name_is_refused_and_a_house_bot_plays_with_its_badge(open_page):
    page = open_page("/friend", PHONE, expected_errors=["status of 404"])
    page.get_by_text("More options").click()
    field = page.get_by_label("Player to challenge")
    field.fill("Nobody at all")
    expect(page.locator("#bots option[value='Tally Bot']")).to_be_attached()
    button(page, "Send the challenge").click()
    expect(page.locator("#problem")).not_to_be_empty()
    field.fill(" tally bot ")
    field.press("Enter")
    seat = page.locator(".seat", has_text="Tally Bot")
    expect(seat.locator(".bot-badge")).to_be_visible()


def test_a_guest_can_be_blocked_but_not_challenged(open_page, visit):
    host, guest = visit(), visit()
    guest.post("/api/me/name", {"name": "Cy"})
    page = open_page(f"/g/{finished_friend_game(host, guest)[0].state['id']}", client=host)
    button(page, "More").click()
    dialog = page.get_by_role("dialog", name="Cy")
    expect(dialog.get_by_role("link", name="Challenge")).to_be_hidden()
    button(page, "Block").dblclick()
    expect(dialog).to_contain_text("You have blocked Cy.")
    assert_accessible(page)
    assert [each["name"] for each in host.get("/api/blocks").json()["blocks"]] == ["Cy"]


def test_a_paired_game_counts_down_and_leads_to_a_new_opponent(open_page, visit):
    players = [visit(), visit()]

    def games():
        answers = [each.post("/api/seeks", {"variant": "two-lines"}) for each in players]
        return [each.json()["game"] for each in answers]

    wait_until(lambda: all(games()))
    game_id = games()[0]
    first = players[players[0].state(game_id)["your_seats"][0]]
    page = open_page(None, PHONE, client=first)
    page.clock.install()
    page.goto(f"/g/{game_id}")
    expect(page.locator("#detail")).to_have_text(re.compile(r"\d+ s, or the game is called off"))
    page.clock.fast_forward(21_000)
    expect(page.locator("#status.urgent")).to_be_visible()
    button(page, "Abort").click()
    expect(link(page, "New opponent")).to_have_attribute("href", "/lobby?seek=two-lines")
    assert_accessible(page)
