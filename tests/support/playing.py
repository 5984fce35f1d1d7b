"""The ways in which a person draws a line, and whole games played with them."""

from tests.support.browser import PHONE, centre, dot
from tests.support.client import friend_game

CLOSING = ((0, 1), (3, 4), (1, 2), (4, 5), (0, 2))
"""A game that the first player loses."""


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


def played(player, *moves, mode, **options):
    """The state of a new game in which one player has drawn these lines."""
    socket = player.open(player.create(mode, **options)["id"])
    for move in moves:
        socket.move(*move)
    socket.close()
    return socket.state


def take_turns(first, second, moves):
    """Two sockets draw the lines in turn; returns the last state."""
    for ply, move in enumerate(moves):
        state = (first, second)[ply % 2].move(*move)
    return state


def pages_for(open_page, visit, names=(), device=PHONE, **options):
    """The pages of both players of a friend game that has started; the first is to move."""
    host, guest = visit(), visit()
    for player, name in zip((host, guest), names, strict=False):
        assert player.post("/api/me/name", {"name": name}).status_code == 200
    game_id = host.create("friend", seat=0, **options)["id"]
    guest.join(game_id)
    return [open_page(f"/g/{game_id}", device, client=each) for each in (host, guest)]


def finished_friend_game(host, guest, **options):
    """Both players' sockets on a game that the host has lost."""
    sockets = friend_game(host, guest, **options)
    take_turns(*sockets, CLOSING)
    for socket in sockets:
        socket.until(lambda state: state["result"])
    return sockets


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
