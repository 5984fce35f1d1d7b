"""The page on a bad connection, made by a relay that loses chosen messages."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, dot, draw
from tests.support.client import best_move
from tests.support.networks import Relay, lose_the_answer, wait_for
from tests.support.playing import CLOSING, ink, played, spoken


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


@pytest.mark.parametrize("wakes", [True, False], ids=["brought to the front", "tapped at once"])
def test_a_blank_board_in_a_second_tab_costs_no_streak(open_page, visit, wakes):
    player = visit()
    player.post("/api/me")
    page = open_page("/", client=player)
    elsewhere = player.open(player.create("streak")["id"])
    reply = elsewhere.move(0, 1)["moves"][1]
    state = elsewhere.move(0, 3 if reply[:2] == [0, 2] else 2)
    if wakes:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    else:
        dot(page, 1).click()
        expect(page.locator("#detail")).to_contain_text("You have moved in another tab")
    expect(ink(page)).to_have_count(4)
    expect(page.locator(".dot.held")).to_have_count(0)
    dot(page, 2).click()
    expect(page.locator(".dot.held")).to_have_text("C")
    assert player.state(state["id"])["moves"] == state["moves"]


def test_a_move_resent_after_an_undo_elsewhere_is_not_played_again(open_page, visit):
    player = visit()
    elsewhere = player.open(player.create("local")["id"])
    page = open_page(None, client=player)
    relay = Relay(page)
    page.goto(f"/g/{elsewhere.state['id']}")
    wait_for(page, lambda: any(message["type"] == "state" for message in relay.passed))
    relay.loses = lambda message: message["type"] == "state" or relay.lost != []
    draw(page, 0, 1)
    elsewhere.until(lambda state: state["moves"])
    elsewhere.send("undo", ply=1)
    elsewhere.until(lambda state: not state["moves"])
    relay.loses = lambda message: message["type"] == "state"
    expect(ink(page)).to_have_count(0)
    assert player.state(elsewhere.state["id"])["moves"] == []


def test_a_pong_corrects_a_clock_that_a_late_state_left_high(game):
    page, relay, opponent = game
    draw(page, 0, 1)
    opponent.until(lambda state: state["moves"])
    relay.loses = lambda message: message["type"] == "state" and len(message["moves"]) == 2
    opponent.move(2, 3)
    wait_for(page, lambda: relay.lost)
    # As if it had been a minute on its way.
    late = relay.lost[0]
    late["seats"][0]["clock_ms"] += 60_000
    relay.sockets[-1].send(json.dumps(late))
    expect(page.locator(".clock").first).to_have_text(re.compile(r"^10:5\d$"))
    expect(page.locator(".clock").first).to_have_text(re.compile(r"^9:\d\d$"))


@pytest.mark.parametrize("second", [(4, 5), (1, 2)], ids=["safe", "losing, and not marked in time"])
def test_a_second_line_need_not_wait_for_the_first_to_be_acknowledged(open_page, visit, second):
    player = visit()
    state = played(player, (0, 1), (3, 4), (0, 5), (2, 3), mode="local", variant="two-lines")
    page = open_page(None, client=player)
    relay = Relay(page)
    page.goto(f"/g/{state['id']}")
    wait_for(page, lambda: relay.has_passed(4))
    relay.loses = lambda message: message["type"] == "state"
    draw(page, 0, 2)
    draw(page, *second)
    expect(ink(page)).to_have_count(6)
    wait_for(page, lambda: relay.lost)
    relay.deliver_lost()
    if second == (1, 2):
        expect(page.locator("#status")).to_contain_text("Join B and C? That line loses.")
        assert len(player.state(state["id"])["moves"]) == 5
    else:
        wait_for(page, lambda: relay.has_passed(6))


def test_a_held_dot_leaves_the_opponents_screen_with_a_reload(game):
    page, _, opponent = game
    dot(page, 2).click()
    opponent.expect("pick", lambda pick: pick["dot"] == 2)
    page.reload()
    opponent.expect("pick", lambda pick: pick["dot"] is None)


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


def test_a_first_line_whose_game_was_made_unheard_is_sent_after_a_reload(open_page, visit):
    player = visit()
    player.post("/api/me")
    page = open_page("/", client=player, expected_errors=["ERR_FAILED"])
    page.route("**/api/games", lose_the_answer)
    draw(page, 0, 1)
    expect(page.locator("#detail")).to_contain_text("Your line is kept")
    page.reload()
    expect(ink(page)).to_have_count(2)
    assert player.create("streak")["moves"][0] == [0, 1, 0]
    assert page.evaluate("localStorage.unsent") == "{}"
