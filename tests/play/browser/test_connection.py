"""The page on a really broken line. tests/javascript has each way to lose a message."""

from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import PHONE, dot, draw
from tests.support.networks import FilteringProxy, wait_for
from tests.support.playing import CLOSING, button, ink, played, spoken


def test_a_line_drawn_while_the_server_is_down_outlasts_the_page(open_page, visit, start_server):
    server = start_server()
    player = visit(server)
    game_id = player.create("streak")["id"]
    # The daily puzzle may still be on its way when the server stops.
    cut_off = ["WebSocket", "ERR_CONNECTION", "ERR_EMPTY_RESPONSE"]
    page = open_page("/", client=player, expected_errors=cut_off)
    page.locator(".board.active").wait_for()
    server.stop()
    expect(page.locator("#headline")).to_have_text("Offline. Reconnecting…")
    draw(page, 0, 1)
    expect(page.locator("#detail")).to_contain_text("Your line is kept")
    page.goto("about:blank")
    server.start()
    page.goto("/")
    expect(ink(page)).to_have_count(2)
    expect(page.locator("#headline")).to_have_text("Your turn")
    assert player.state(game_id)["moves"][0] == [0, 1, 0]


def test_a_deleted_game_is_not_reported_as_an_outage(open_page, visit, server):
    player = visit()
    game_id = player.create("local")["id"]
    page = open_page(f"/g/{game_id}", client=player, expected_errors=["404", "WebSocket"])
    draw(page, 0, 1)
    wait_for(page, lambda: player.state(game_id)["moves"])
    server.sql("DELETE FROM game_game WHERE id = %s", game_id)
    expect(page.get_by_text("There is no such game")).to_be_visible()


def test_a_blank_board_in_a_second_tab_costs_no_streak(open_page, visit):
    player = visit()
    player.post("/api/me")
    page = open_page("/", client=player)
    elsewhere = player.open(player.create("streak")["id"])
    reply = elsewhere.move(0, 1)["moves"][1]
    state = elsewhere.move(0, 3 if reply[:2] == [0, 2] else 2)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ink(page)).to_have_count(4)
    expect(page.locator(".dot.held")).to_have_count(0)
    dot(page, 2).click()
    expect(page.locator(".dot.held")).to_have_text("C")
    assert player.state(state["id"])["moves"] == state["moves"]


def test_being_offline_shows_beside_an_open_card(open_page, visit):
    player = visit()
    state = played(player, *CLOSING, mode="local")
    errors = ["ERR_INTERNET_DISCONNECTED"]
    page = open_page(f"/g/{state['id']}", PHONE, client=player, expected_errors=errors)
    page.get_by_role("button", name="Result").click()
    page.context.set_offline(True)
    page.get_by_role("heading", name="Offline").click(trial=True)
    expect(page.locator("#result")).to_be_visible()
    page.context.set_offline(False)
    expect(spoken(page)).to_contain_text("Back online.")


def test_a_game_is_played_behind_a_proxy_that_lets_no_socket_through(open_page, visit, server):
    host, guest = visit(), visit()
    game_id = guest.join(host.create("friend", seat=0)["id"])["id"]
    opponent = guest.open(game_id)
    with closing(FilteringProxy(server)) as proxy:
        page = open_page(f"/g/{game_id}", client=host, url=proxy.url, expected_errors=["WebSocket"])
        opponent.expect("presence", lambda presence: presence["seats"][0]["online"])
        expect(page.locator(".seat-detail.online")).to_have_count(2)
        draw(page, 0, 1)
        opponent.move(2, 3)
        button(page, "Take back").click()
        opponent.until(lambda state: state["takeback"] == [0])
        opponent.send("resign")
        expect(page.locator("#result-title")).to_have_text("You win!")
        expect(spoken(page)).not_to_contain_text("Offline")
        page.close()
