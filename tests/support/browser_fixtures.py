import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, launch_chromium
from tests.support.chromium import find_chromium
from tests.support.tools import require

expect.set_options(timeout=20_000)

# Drawing the animations is a fifth of a page's processor time. These reach every script that
# starts one, and whatever moves under a finger.
_WITH_MOTION = ("tests/play/", "tests/explore/", "test_course", "test_study", "test_second_tap")

# Playwright scrolls a button to the spot of its last click, with no wheel. The page would then take
# the click for a second tap.
_SCROLL_BY_WHEEL = """
{
  let at = 0;
  addEventListener("pointerup", () => (at = scrollY), true);
  addEventListener("pointerdown", () => scrollY === at || dispatchEvent(new Event("wheel")), true);
}
"""


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright's event loop would make Django refuse its ORM.
    require(find_chromium(), "Chromium", "apt install chromium, or set SIXDOTS_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def open_page(browser, server, request):
    """Opens a path as a new person, or as a protocol `client`. A console error fails the test.

    `expected_errors` are parts of messages that the test provokes, such as "status of 400".
    A service worker would cost time and hide requests from routes, so a test must ask for it with
    `service_workers="allow"`.
    """
    contexts, errors = [], []
    has_motion = any(part in request.node.nodeid for part in _WITH_MOTION)

    def open_path(
        path="/", device=DESKTOP, *, client=None, url=None, expected_errors=(), **options
    ):
        url = url or (client or server).url
        options.setdefault("service_workers", "block")
        options.setdefault("reduced_motion", "no-preference" if has_motion else "reduce")
        context = browser.new_context(base_url=url, **device, **options)
        contexts.append(context)
        context.add_init_script(_SCROLL_BY_WHEEL)
        for name, value in client.http.cookies.items() if client else ():
            context.add_cookies([{"name": name, "value": value, "url": url}])

        def note(text):
            if not any(part in text for part in expected_errors):
                errors.append(text)

        context.on("console", lambda message: message.type == "error" and note(message.text))
        context.on("weberror", lambda failure: note(str(failure.error)))
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_path
    for context in contexts:
        context.close()
    assert not errors
