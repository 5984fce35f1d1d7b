"""What the next person at a device can see, with the back/forward cache on."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.chromium import launch_options
from tests.support.client import PASSWORD, submit


@pytest.fixture(scope="module")
def browser(browser):
    options = {**launch_options(full=True), "ignore_default_args": ["--disable-back-forward-cache"]}
    caching = browser.browser_type.launch(**options)
    yield caching
    caching.close()


@pytest.fixture
def settings_page(open_page, visit, request):
    form = {"password1": PASSWORD, "password2": PASSWORD, "email": "private@example.com"}
    name = f"Owner {abs(hash(request.node.name))}"
    page = open_page("/account", PHONE, client=submit(visit(), "/signup", username=name, **form))
    expect(page.get_by_text("private@example.com")).to_be_visible()
    return page


def log_out(page):
    page.get_by_role("button", name="Menu and settings").click()
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_text("You are logged out.")).to_be_visible()


def assert_shows_nobody(page):
    # Playwright's locators lose a page that comes from the cache; the page's own script does not.
    page.wait_for_function("() => document.body?.innerText.includes('playing as a guest')")
    assert "private@example.com" not in page.content() and "Owner" not in page.content()


def test_back_after_logging_out_shows_nobody(settings_page):
    assert "no-store" in settings_page.reload().headers["cache-control"]
    log_out(settings_page)
    settings_page.go_back(wait_until="commit")
    assert_shows_nobody(settings_page)


def test_back_shows_nothing_that_was_typed_to_sign_up(open_page):
    page = open_page("/signup", PHONE)
    for password, outcome in (("short", "too short"), (PASSWORD, "Playing since")):
        page.get_by_label("Name", exact=True).fill("Owner Typed")
        page.get_by_label("Email").fill("private@example.com")
        page.get_by_label("Password", exact=True).fill(password)
        page.get_by_label("Password again").fill(password)
        page.get_by_role("button", name="Create my account").click()
        expect(page.get_by_text(outcome)).to_be_visible()
    log_out(page)
    is_empty = """() => location.pathname === "/signup" && document.readyState === "complete"
        && document.body.style.display !== "none"
        && [...document.querySelectorAll("main .field input")].every((each) => !each.value)"""
    page.go_back(wait_until="commit")
    page.wait_for_function(
        "() => location.pathname === '/profile' && !document.body?.style.display"
    )
    for _form in ("refused", "first"):
        page.go_back(wait_until="commit")
        page.wait_for_function(is_empty)


def test_a_browser_that_kept_the_page_anyway_loads_it_again(settings_page):
    settings_page.context.clear_cookies()
    settings_page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert_shows_nobody(settings_page)


def test_a_tab_left_open_forgets_the_person_who_logged_out_in_another(settings_page):
    other = settings_page.context.new_page()
    other.goto("/profile")
    log_out(other)
    settings_page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert_shows_nobody(settings_page)
