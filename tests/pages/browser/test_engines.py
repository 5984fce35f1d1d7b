"""A first game in real Firefox and WebKit, and printing in Firefox."""

import pytest

from game.learn.views.pages import SHEETS
from game.sim.variants import CLASSIC
from tests.support import browser_engines
from tests.support.browser_printing import assert_is_whole_sheet

PAPERS_CM = [(21.0, 29.7), (21.59, 27.94)]
ACTIVE = "document.querySelector('.board.active')"
ENDED = "document.querySelector('.board.ended')"
LINES = "document.querySelectorAll('.board .ink').length"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with browser_engines.firefox(tmp_path_factory.mktemp("firefox")) as window:
        yield window


@pytest.fixture
def webkit(tmp_path):
    with browser_engines.webkit(tmp_path) as window:
        yield window


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_first_game_is_played_to_its_end_and_reviewed(request, server, visit, engine):
    window = request.getfixturevalue(engine)
    window.goto(server.url)
    window.wait_for(ACTIVE)
    assert 34 <= window.box(".dot span")["width"] <= 46
    assert window.box("#menu")["height"] == 0
    window.click("[data-opens=menu]")
    window.wait_for("document.querySelector('#menu').offsetHeight")
    window.click("[data-opens=menu]")
    window.wait_for("!document.querySelector('#menu').offsetHeight")

    for a, b in CLASSIC.lines:
        window.wait_for(f"{ACTIVE} || {ENDED}")
        if window.evaluate(f"Boolean({ENDED})"):
            break
        before = window.evaluate(LINES)
        window.click(f'[data-dot="{a}"]')
        window.wait_for("document.querySelector('.dot.held')")
        is_taken = window.evaluate(f"document.querySelector('[data-dot=\"{b}\"].taken') !== null")
        window.click(f'[data-dot="{a if is_taken else b}"]')
        window.wait_for("!document.querySelector('.dot.held')")
        if not is_taken:
            window.wait_for(f"{LINES} > {before}")
            window.wait_for(f"{ENDED} || {LINES} == {before + 2}")
    window.wait_for(ENDED)
    drawn = window.evaluate(LINES)
    # Who wins is up to the AI, and a win goes on to the next game by itself.
    ((game,),) = server.sql(
        "select id from game_game where status = 'finished' order by finished desc limit 1"
    )
    assert len(visit().get(f"/api/games/{game}").json()["moves"]) == drawn
    window.goto(f"{server.url}/g/{game}/review")
    window.wait_for(f"document.querySelectorAll('.strip .cell').length == {drawn + 1}")


def test_firefox_prints_each_sheet_whole_on_one_page(firefox, server):
    for name, sheet in SHEETS.items():
        firefox.goto(f"{server.url}/learn/sheets?board={name}")
        for paper in PAPERS_CM:
            assert_is_whole_sheet(firefox.pdf(*paper), sheet)
