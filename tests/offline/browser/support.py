"""A phone whose line to the server comes and goes."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, draw
from tests.support.networks import wait_for

FIRST_PAGE = "/?online"
"""The server's own, however long a busy machine takes over it."""
LOST = ["net::ERR_", "WebSocket", "status of 502", "fetching the script"]


def visit_once(open_page, line, path="/", device=PHONE, **options):
    page = open_page(
        path, device, url=line.url, service_workers="allow", expected_errors=LOST, **options
    )
    wait_until_prepared(page)
    return page


def wait_until_prepared(page):
    """Until the worker has the shell, and the browser knows this person's progress."""
    wait_for(page, lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    has_progress = """() => {
      const { account, pupil } = document.documentElement.dataset;
      const owner = pupil ? `pupil ${pupil} ` : account > 0 ? `account ${account} ` : "";
      return Boolean(localStorage[`${owner}progress`]);
    }"""
    wait_for(page, lambda: page.evaluate(has_progress))


def expect_shell(page, words="You are offline"):
    expect(page.locator("#offline-bar")).to_contain_text(words)


def lines(page):
    return page.locator("#moves li")


def draw_against_the_ai(page):
    """The first line of a game, which any AI answers."""
    draw(page, 0, 1)
    expect(lines(page)).to_have_count(2)
