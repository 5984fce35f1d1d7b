"""The page on a bad connection, made by a relay that loses chosen messages."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import draw
from tests.support.client import best_move
from tests.support.playing import ink


class Relay:
    def __init__(self, page):
        self.loses = lambda message: False
        self.lost, self.passed, self.sockets = [], [], []
        page.route_web_socket("**/ws/games/*", self._connect)

    def has_passed(self, lines):
        return any(len(message.get("moves", ())) == lines for message in self.passed)

    def _connect(self, near):
        far = near.connect_to_server()
        self.sockets.append(near)
        near.on_message(lambda text: self._pass_on(text, far))
        far.on_message(lambda text: self._pass_on(text, near))

    def _pass_on(self, text, onward):
        message = json.loads(text)
        if self.loses(message):
            self.lost.append(message)
        else:
            self.passed.append(message)
            onward.send(text)


@pytest.fixture
def game(open_page, visit):
    """The page of the player to move, its relay, and the opponent's socket."""
    host, guest = visit(), visit()
    game_id = host.create("friend", seat=0, clock={"seconds": 600})["id"]
    guest.join(game_id)
    page = open_page(None, client=host)
    relay = Relay(page)
    opponent = guest.open(game_id)
    page.goto(f"/g/{game_id}")
    expect(page.locator(".seat-detail.online")).to_have_count(2)
    return page, relay, opponent


def wait_for(page, condition):
    """Sleeps in the page, because the relay only runs while Playwright does."""
    for _ in range(400):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("The condition never held")


@pytest.mark.parametrize("kind", ["move", "state"], ids=["move", "acknowledgement"])
def test_a_line_shows_at_once_and_is_sent_again_when_this_is_dropped(game, kind):
    page, relay, opponent = game
    relay.loses = lambda message: message["type"] == kind
    draw(page, 0, 1)
    expect(ink(page)).to_have_count(1)
    wait_for(page, lambda: len(relay.lost) >= 2)
    relay.loses = lambda message: False
    wait_for(page, lambda: relay.has_passed(1))
    assert opponent.move(2, 3)["moves"] == [[0, 1, 0], [2, 3, 1]]
    draw(page, 4, 5)
    expect(ink(page)).to_have_count(3)


def test_a_newer_pong_makes_the_page_fetch_what_it_missed(game):
    page, relay, opponent = game
    draw(page, 0, 1)
    wait_for(page, lambda: relay.has_passed(1))
    opponent.move(2, 3)
    draw(page, 4, 5)
    relay.loses = lambda message: message["type"] == "state" and len(message["moves"]) == 4
    wait_for(page, lambda: relay.has_passed(3))
    opponent.move(1, 2)
    expect(ink(page)).to_have_count(4)
    assert relay.lost


def test_waking_up_catches_up_over_a_dead_socket_and_then_replaces_it(game):
    page, relay, opponent = game
    relay.loses = lambda message: len(relay.sockets) == 1
    opponent.send("resign")
    opponent.until(lambda state: state["result"])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#result-title")).to_have_text("You win!")
    assert len(relay.sockets) == 1
    wait_for(page, lambda: len(relay.sockets) == 2)


def test_a_line_drawn_while_the_server_is_down_is_kept_and_delivered(
    open_page, visit, start_server
):
    server = start_server()
    player = visit(server)
    game_id = player.create("streak")["id"]
    page = open_page("/", client=player, expected_errors=["WebSocket", "ERR_CONNECTION"])
    page.locator(".board.active").wait_for()
    server.stop()
    expect(page.locator("#headline")).to_have_text("Offline. Reconnecting…")
    draw(page, 0, 1)
    expect(page.locator("#detail")).to_contain_text("Your line is kept")
    server.start()
    expect(ink(page)).to_have_count(2)
    expect(page.locator("#headline")).to_have_text("Your turn")
    assert player.state(game_id)["moves"][0] == [0, 1, 0]


def test_a_page_that_slept_through_two_wins_wakes_on_the_running_game(open_page, visit):
    player = visit()
    while True:
        first = player.create("streak")
        page = open_page(None, client=player)
        Relay(page).loses = lambda message: True
        page.goto("/")
        if all(player.finish_streak_game(best_move)["next"] for _ in range(2)):
            break
        page.close()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#streak")).to_have_text(str(first["streak"] + 2))
    expect(page.locator(".board.active")).to_be_visible()


def test_a_deleted_game_is_not_reported_as_an_outage(open_page, visit, server):
    player = visit()
    game_id = player.create("local")["id"]
    page = open_page(f"/g/{game_id}", client=player, expected_errors=["404", "WebSocket"])
    draw(page, 0, 1)
    wait_for(page, lambda: player.state(game_id)["moves"])
    server.sql("DELETE FROM game_game WHERE id = %s", game_id)
    expect(page.get_by_text("There is no such game")).to_be_visible()
