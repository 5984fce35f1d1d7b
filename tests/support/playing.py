"""The ways in which a person draws a line, and whole games played with them."""

from playwright.sync_api import expect

from tests.support.browser import centre, dot


def by_tap(page, a, b):
    dot(page, a).tap()
    dot(page, b).tap()


def by_click(page, a, b):
    dot(page, a).click()
    dot(page, b).click()


def by_mouse_drag(page, a, b):
    page.mouse.move(*centre(page, a))
    page.mouse.down()
    page.mouse.move(*centre(page, b), steps=4)
    page.mouse.up()


def touch_path(page, start, end):
    device = page.context.new_cdp_session(page)
    for step in range(6):
        x, y = (start[axis] + (end[axis] - start[axis]) * step / 5 for axis in (0, 1))
        event = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        device.send("Input.dispatchTouchEvent", event)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    device.detach()


def by_touch_drag(page, a, b):
    touch_path(page, centre(page, a), centre(page, b))


def by_pen(page, a, b):
    device = page.context.new_cdp_session(page)
    for kind, number in (("mousePressed", a), ("mouseMoved", b), ("mouseReleased", b)):
        x, y = centre(page, number)
        pen = {"pointerType": "pen", "button": "left", "clickCount": 1}
        device.send("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **pen})
    device.detach()


def by_letters(page, a, b):
    page.keyboard.type(chr(97 + a) + chr(65 + b))


def by_enter(page, a, b):
    dot(page, a).press("Enter")
    dot(page, b).press("Space")


def ink(page):
    return page.locator(".board .ink")


def spoken(page):
    return page.locator("#announcer")


def play_to_the_end(page, read_state, choose, draw):
    """Plays the page's seats from what the server has stored, and returns the last state."""
    while True:
        page.locator(".board.active, #show-result:not([hidden])").first.wait_for(state="attached")
        state = read_state()
        if state["turn"] is None:
            return state
        expect(ink(page)).to_have_count(len(state["moves"]))
        draw(page, *choose(state)[:2])
        expect(ink(page)).not_to_have_count(len(state["moves"]))
