"""The guards and the menu that every page has."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, double_tap

# Two buttons on one spot. Each counts its presses, and the first then runs `change`.
_BUTTONS = """(change) => {
  window.presses = [];
  for (const id of ["first", "second"]) {
    const button = Object.assign(document.createElement("button"), { id, textContent: id });
    button.style.cssText = "position: fixed; top: 300px; left: 100px; width: 90px; height: 50px";
    button.addEventListener("click", () => presses.push(button.textContent));
    document.body.append(button);
  }
  second.hidden = true;
  first.addEventListener("click", {
    nothing() {},
    appears() { second.hidden = false; },
    renamed() { first.textContent = "second"; },
    moves() { second.style.top = "300px"; },
    late() { setTimeout(() => { second.hidden = false; }, 700); },
  }[change]);
  if (change === "moves") { second.hidden = false; second.style.top = "400px"; }
}"""


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["finger", "mouse"])
def test_a_second_tap_presses_only_the_same_unchanged_button(open_page, device):
    page = open_page(None, device)
    for change in ["appears", "renamed", "moves", "nothing"]:
        page.goto("/learn")
        page.evaluate(_BUTTONS, change)
        double_tap(page.locator("#first"))
        assert page.evaluate("presses") == ["first"] * (2 if change == "nothing" else 1), change


def test_a_button_that_comes_late_takes_keys_at_once_and_taps_soon(open_page):
    page = open_page("/learn")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.evaluate(_BUTTONS, "late")
    page.mouse.click(140, 320)
    page.clock.run_for(800)
    page.evaluate("first.remove()")
    page.mouse.click(140, 320)
    assert page.evaluate("presses") == ["first"]
    page.locator("#second").press("Enter")
    page.clock.run_for(500)
    page.mouse.click(140, 320)
    assert page.evaluate("presses") == ["first", "second", "second"]


def test_a_second_tap_presses_nothing_on_the_page_that_the_first_opened(open_page):
    page = open_page("/learn")
    door = page.locator(".topics a").first
    box = door.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.goto("/learn/how-to-play")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.locator("nav [href='/learn']").evaluate(
        "(link) => { link.style.cssText = 'position: fixed; inset: 0; height: auto; z-index: 5'; }"
    )
    page.mouse.click(*spot)
    page.wait_for_url("**/learn")
    expect(door).to_have_css("pointer-events", "none")
    page.clock.run_for(500)
    page.mouse.click(*spot)
    page.wait_for_url("**/learn/lesson")


def test_a_form_is_sent_once_until_its_answer_is_taken_as_lost(open_page):
    page = open_page("/learn")
    page.clock.install()
    sent = []

    def answer_nothing(route):
        sent.append(route.request.post_data)
        route.fulfill(status=204)

    page.route("**/sent", answer_nothing)
    page.evaluate("""document.querySelector("main").innerHTML =
      '<form method="post" action="/sent"><button name="go" value="yes">Send</button></form>'""")
    with page.expect_response("**/sent"):
        page.get_by_text("Send", exact=True).click()
    page.get_by_text("Send", exact=True).click()
    page.get_by_text("Send", exact=True).press("Enter")
    assert sent == ["go=yes"]
    page.clock.fast_forward(10_000)
    with page.expect_response("**/sent"):
        page.get_by_text("Send", exact=True).click()
    assert len(sent) == 2


def test_the_menu_opens_and_closes_by_tap_and_by_key(open_page):
    page = open_page("/learn", PHONE)
    button, menu = page.get_by_label("Menu and settings"), page.locator("#menu")
    expect(menu).to_be_hidden()
    button.tap()
    expect(button).to_have_attribute("aria-expanded", "true")
    assert_accessible(page)
    page.keyboard.press("Tab")
    expect(menu.get_by_role("link").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    expect(button).to_be_focused()
    button.tap()
    menu.get_by_text("Sounds").tap()
    expect(menu).to_be_visible()
    page.touchscreen.tap(5, 620)
    expect(menu).to_be_hidden()
    expect(button).to_have_attribute("aria-expanded", "false")
