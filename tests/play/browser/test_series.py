"""Games that follow one another: matches, and the one link of a run of rematches."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, draw
from tests.support.playing import (
    CLOSING,
    button,
    finished_friend_game,
    ink,
    spoken,
    take_turns,
)


def agree_a_rematch(sockets):
    for socket in sockets:
        socket.send("rematch")
    return sockets[0].until(lambda state: state["next"])["next"]


def resign(page):
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()


def test_a_match_alternates_the_starter_and_can_be_drawn(open_page, visit):
    page = open_page("/friend", PHONE)
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="2", exact=True).check()
    page.get_by_role("radio", name="First", exact=True).check()
    button(page, "Get the link").click()
    expect(page.locator("#match")).to_have_text("Game 1 of 2")
    guest = visit()
    other = guest.open(guest.join(page.url.rpartition("/")[2])["id"])
    draw(page, 0, 1)
    other.move(2, 3)
    resign(page)

    other = guest.open(other.until(lambda state: state["next"])["next"])
    expect(page.locator("#match")).to_have_text("Game 2 of 2")
    expect(spoken(page)).to_contain_text("won game 1. You resigned.")
    other.move(0, 1)
    expect(ink(page)).to_have_count(1)
    expect(button(page, "Abort")).to_be_hidden()
    other.send("resign")
    expect(page.locator("#result-title")).to_have_text("The match is drawn")
    expect(page.locator("#result-score b")).to_have_text(["1", "1"])
    assert_accessible(page)


def test_a_player_who_missed_the_end_of_a_matchs_game_is_told_of_it(open_page, visit):
    host, guest = visit(), visit()
    host.post("/api/me/name", {"name": "Bo"})
    first = finished_friend_game(host, guest, games=2, clock={"days": 3})[0].state["id"]
    page = open_page(f"/g/{first}", PHONE, client=guest)
    expect(spoken(page)).to_contain_text("You won game 1. Bo closed the triangle")


def test_the_first_link_leads_a_player_to_the_live_game_and_offers_it_to_a_watcher(
    open_page, visit
):
    host, guest = visit(), visit()
    sockets = finished_friend_game(host, guest)
    link, second = f"/g/{sockets[0].state['id']}", agree_a_rematch(sockets)
    sockets = guest.open(second), host.open(second)
    take_turns(*sockets, CLOSING)
    third = agree_a_rematch(sockets)

    assert open_page(link, client=host).url.endswith(third)
    for page, offer in (
        (open_page(f"{link}?replay", client=host), "Go to the latest game"),
        (open_page(link, PHONE), "Watch the latest game"),
    ):
        expect(ink(page)).to_have_count(5)
        expect(page.locator(".seat-detail.away")).to_have_count(0)
        button(page, offer).click()
        page.wait_for_url(f"**/{third}")
