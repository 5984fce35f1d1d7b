"""A game in real Firefox and WebKit, and printing in Firefox."""

import pytest

from game.learn.views.sheets import SHEETS
from tests.support import browser_engines
from tests.support.browser_printing import assert_is_whole_sheet, words_on_one_page
from tests.support.networks import UnreliableLine

PAPERS_CM = [(21.0, 29.7), (21.59, 27.94)]
ACTIVE = "document.querySelector('.board.active')"
LINES = "document.querySelectorAll('.board .ink').length"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with browser_engines.firefox(tmp_path_factory.mktemp("firefox")) as window:
        yield window


@pytest.fixture
def webkit(tmp_path):
    with browser_engines.webkit(tmp_path) as window:
        yield window


def draw(window, a, b):
    window.wait_for(ACTIVE)
    window.click(f'[data-dot="{a}"]')
    window.wait_for("document.querySelector('.dot.held')")
    window.click(f'[data-dot="{b}"]')


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_streak_a_friend_game_its_review_and_an_offline_game(request, server, visit, engine):
    window = request.getfixturevalue(engine)
    window.goto(server.url)
    draw(window, 0, 1)
    window.wait_for(f"{LINES} == 2")
    assert 34 <= window.evaluate("document.querySelector('.dot span').offsetWidth") <= 46
    for height in ("> 0", "== 0"):
        window.click("[data-opens=menu]")
        window.wait_for(f"document.querySelector('#menu').offsetHeight {height}")

    friend = visit()
    game = friend.create(mode="friend", seat=1)["id"]
    line = friend.open(game)
    window.goto(f"{server.url}/g/{game}")
    window.click("#join [type=submit]")
    for ply, own, reply in [(2, (0, 1), (3, 4)), (4, (0, 2), (3, 5))]:
        draw(window, *own)
        line.move(*reply)
        window.wait_for(f"{LINES} == {ply}")
    draw(window, 1, 2)
    assert line.until(lambda state: state["result"])["result"]["dots"] == [0, 1, 2]
    window.click("#review")
    window.wait_for("document.querySelectorAll('.strip .cell').length == 6")

    network = UnreliableLine(server)
    request.addfinalizer(network.close)
    window.goto(network.url)
    window.wait_for("navigator.serviceWorker.controller")
    network.state = "down"
    window.goto(f"{network.url}/practice")
    window.wait_for("document.querySelector('#offline-bar')")
    draw(window, 0, 1)
    window.wait_for(f"{LINES} == 2")


def test_firefox_prints_each_sheet_and_the_lesson_plan_whole_on_one_page(firefox, server):
    for name, sheet in SHEETS.items():
        firefox.goto(f"{server.url}/learn/sheets?board={name}")
        for paper in PAPERS_CM:
            assert_is_whole_sheet(firefox.pdf(*paper), sheet)
    firefox.goto(f"{server.url}/learn/teachers")
    for paper in PAPERS_CM:
        assert {"0–4", "40–45"} <= set(words_on_one_page(firefox.pdf(*paper)))
