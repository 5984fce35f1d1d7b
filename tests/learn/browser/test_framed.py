"""The learning pages in another site's frame, where the browser withholds their cookies."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.server import Server


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """A server, and the address of a page on another site that frames it."""
    folder = tmp_path_factory.mktemp("school")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as platform:
        origin = f"http://sixdots.lan:{platform.server_port}"
        server = Server(folder / "data", SIXDOTS_FRAME_ANCESTORS=origin).start()
        frame = f'<iframe src="{server.url}/learn" width="1000" height="700"></iframe>'
        (folder / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
        threading.Thread(target=platform.serve_forever).start()
        yield server, origin
        platform.shutdown()
        server.stop()


def test_only_the_learning_pages_and_only_for_those_origins(school, visit):
    server, origin = school
    allowed = visit(server).get("/learn/course/poison").headers
    assert f"frame-ancestors {origin}" in allowed["Content-Security-Policy"]
    assert "X-Frame-Options" not in allowed
    others = [visit(server).get(path) for path in ("/", "/login", "/account", "/class")]
    for refused in (*others, visit().get("/learn")):
        assert "frame-ancestors 'none'" in refused.headers["Content-Security-Policy"]
        assert refused.headers["X-Frame-Options"] == "DENY"


def test_puzzles_go_on_without_cookies_and_games_open_a_tab(school, open_page):
    page = open_page(url=school[1])
    frame = page.frame_locator("iframe")
    frame.get_by_role("link", name="Puzzles", exact=True).click()
    expect(frame.locator("#caption")).to_contain_text("Puzzle 1 of")
    assert page.frames[1].evaluate("document.cookie") == ""
    frame.locator("#skip").click()
    expect(frame.locator("#caption")).to_contain_text("Puzzle 2 of")
    expect(frame.locator("#unsaved")).to_contain_text("not saved while this page is inside")

    with page.context.expect_page() as tab:
        frame.get_by_role("link", name="Hall of Fame").click()
    expect(tab.value).to_have_url(re.compile("/hall-of-fame$"))

    frame.get_by_role("link", name="Learn", exact=True).click()
    frame.get_by_role("link", name="Analysis board").click()
    frame.locator(".board.active").wait_for()
    for dot in (0, 1):
        frame.locator(f'[data-dot="{dot}"]').click()
    expect(frame.locator(".ink")).to_have_count(1)
    with page.context.expect_page() as tab:
        frame.locator("#play-on").click()
    expect(tab.value).to_have_url(re.compile("/g/"))
    expect(tab.value.locator(".ink")).to_have_count(1)
