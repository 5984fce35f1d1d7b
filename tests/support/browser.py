"""Driving a page as a player does."""

from tests.support.chromium import launch_options
from tests.support.networks import wait_for
from tests.support.server import ROOT
from tests.support.tools import require

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

_AXE = ROOT / "node_modules/axe-core/axe.min.js"
_IS_ANIMATING = """document.getAnimations().some(
  ({ playState, effect }) => playState === "running" && effect.getTiming().iterations < Infinity,
)"""


def launch_chromium(playwright):
    return playwright.chromium.launch(**launch_options())


def dot(page, number):
    return page.locator(f'.board [data-dot="{number}"]')


def centre(page, number):
    box = dot(page, number).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def draw(page, a, b, *_):
    """Two clicks, once the board takes a move."""
    page.locator(".board.active").wait_for()
    dot(page, a).click()
    dot(page, b).click()


def double_tap(control, gap_ms=200):
    """Presses a control, and the same spot again, by finger where the device has a touch screen.

    The page's clock stands between the two but for `gap_ms`, however busy the machine is.
    """
    page = control.page
    control.click(trial=True)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    press = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    press(*spot)
    page.clock.run_for(gap_ms)
    press(*spot)
    page.clock.resume()


def assert_accessible(page):
    require(_AXE.exists(), "axe-core", "install Node, then run npm ci")
    # An animation's `finished` may never settle, and `evaluate` has no time-out.
    wait_for(page, lambda: not page.evaluate(_IS_ANIMATING))
    page.evaluate(_AXE.read_text())
    # To preload an imported style sheet, axe adds an inline one, which the site's policy refuses.
    violations = page.evaluate("axe.run({ preload: false }).then((results) => results.violations)")
    found = [(each["id"], [node["html"] for node in each["nodes"]]) for each in violations]
    assert not found, found


def assert_fits_width(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
