"""Pages behind a proxy that lets no WebSocket through."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import draw
from tests.support.networks import FilteringProxy, wait_for
from tests.support.playing import button, ink

FOLLOW = """async (topic) => {
  const entry = document.querySelector("script[src$='/pages/game.js']").src;
  const { followTopics } = await import(new URL("../net/live.js", entry));
  window.heard = [[], []];
  window.followers = heard.map((lines) =>
    followTopics([topic], { onState: (_, state) => lines.push(state.moves.length) }));
}"""


@pytest.fixture
def filtered(open_page, visit, server):
    """Opens a game's first player behind the proxy; returns it, the page and the opponent."""
    proxies = []

    def open_game(upgrades):
        host, guest = visit(), visit()
        game_id = guest.join(host.create("friend", seat=0)["id"])["id"]
        proxies.append(proxy := FilteringProxy(server, upgrades))
        page = open_page(None, client=host, url=proxy.url, expected_errors=["WebSocket"])
        page.clock.install()
        page.goto(f"/g/{game_id}")
        return proxy, page, guest.open(game_id)

    yield open_game
    for proxy in proxies:
        proxy.close()


@pytest.mark.parametrize("upgrades", ["strip", "ignore"])
def test_a_game_is_played_over_http(filtered, upgrades):
    _, page, opponent = filtered(upgrades)
    opponent.expect("presence", lambda presence: presence["seats"][0]["online"])
    expect(page.locator(".seat-detail.online")).to_have_count(2)
    draw(page, 0, 1)
    opponent.move(2, 3)
    button(page, "Take back").click()
    opponent.until(lambda state: state["takeback"] == [0])
    opponent.send("resign")
    expect(page.locator("#result-title")).to_have_text("You win!")
    expect(page.locator("#announcer")).not_to_contain_text("Offline")


def test_the_page_asks_often_enough_and_goes_back_to_the_socket(filtered):
    proxy, page, opponent = filtered("strip")
    page.evaluate("""() => {
      const original = fetch;
      window.waits = [];
      let answeredAt;
      window.fetch = async (path, init) => {
        if (!path.endsWith("/messages")) return original(path, init);
        if (answeredAt) waits.push(performance.now() - answeredAt);
        const answer = await original(path, init);
        answeredAt = performance.now();
        return answer;
      };
    }""")
    wait_for(page, lambda: len(page.evaluate("waits")) >= 3)
    # The shortest, since a busy machine only adds. Half a second is left for the network.
    assert min(page.evaluate("waits")) < 1000

    proxy.upgrades = "pass"
    page.clock.fast_forward(10_000)
    draw(page, 0, 1)
    opponent.until(lambda state: state["moves"])

    def hears_a_held_dot():
        opponent.send("pick", dot=2)
        page.wait_for_timeout(200)
        return page.locator(".held-elsewhere").count()

    wait_for(page, hears_a_held_dot)
    polls = len(page.evaluate("waits"))
    page.clock.run_for(2_000)
    opponent.move(2, 3)
    expect(ink(page)).to_have_count(2)
    assert len(page.evaluate("waits")) == polls


@pytest.mark.parametrize("upgrades", ["strip", "pass"])
def test_everything_that_follows_topics_shares_one_line(filtered, upgrades):
    _, page, opponent = filtered(upgrades)
    sockets = []
    page.on("websocket", lambda socket: socket.url.endswith("/live") and sockets.append(socket))
    page.evaluate(FOLLOW, f"game:{opponent.state['id']}")
    wait_for(page, lambda: all(page.evaluate("heard")))
    page.evaluate("followers[0].close()")
    draw(page, 0, 1)
    wait_for(page, lambda: page.evaluate("heard[1].at(-1)") == 1)
    assert set(page.evaluate("heard[0]")) == {0}
    assert upgrades == "strip" or len(sockets) <= 1
