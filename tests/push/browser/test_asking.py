"""From the offer in a slow game to a notification, with the real worker.

The browser's own push service is replaced: the page subscribes at the stand-in, and the test hands
what that decrypts to the worker.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits_width, draw
from tests.support.chromium import launch_options
from tests.support.client import friend_game, sign_up
from tests.support.networks import wait_for

_AT_THE_STAND_IN = """(subscription => {
  const own = { toJSON: () => subscription, unsubscribe: () => localStorage.removeItem("at") };
  PushManager.prototype.getSubscription = async () => (localStorage.at ? own : null);
  PushManager.prototype.subscribe = async () => {
    if (!subscription) throw new DOMException("No push service", "AbortError");
    localStorage.at = "the stand-in";
    return own;
  };
})(%s)"""
_HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title }) => title.replace(/[\\u2068\\u2069]/g, ""))"""
_PRESS = """async () => {
  const [notification] = await registration.getNotifications();
  const event = Object.assign(new Event("notificationclick"), { notification, waitUntil() {} });
  return new Promise((resolve) => {
    clients.openWindow = resolve;
    dispatchEvent(event);
  });
}"""


@pytest.fixture(scope="module")
def browser(browser):
    full = browser.browser_type.launch(**launch_options(full=True))
    yield full
    full.close()


@pytest.fixture
def open_with_push(open_page):
    def open_path(path, subscription, **options):
        page = open_page(None, PHONE, service_workers="allow", **options)
        page.context.add_init_script(_AT_THE_STAND_IN % json.dumps(subscription))
        page.goto(path)
        return page

    return open_path


def ask(page):
    return page.get_by_role("main").get_by_role("button", name="Notify me of my turn")


def watch_for_the_list(page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda it: frames.append(it)))
    return lambda: any('"topic"' in frame for frame in frames)


def push(page, message):
    session, registrations = page.context.new_cdp_session(page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    session.send("ServiceWorker.enable")
    wait_for(page, lambda: registrations)
    target = {"origin": page.evaluate("origin"), "data": json.dumps(message)}
    session.send(
        "ServiceWorker.deliverPushMessage",
        {**target, "registrationId": registrations[0]["registrationId"]},
    )


def test_from_the_offer_to_a_notification_and_on_to_the_next_person(
    open_with_push, visit, push_service
):
    player, friend = sign_up(visit(), "Called back"), sign_up(visit(), "Caller")
    phone, game = push_service.new_device(), player.create("friend", seat=0, clock={"days": 3})
    friend.join(game["id"])
    page = open_with_push(f"/g/{game['id']}", phone.subscription, client=player)
    page.locator(".board.active").wait_for()
    board = page.locator(".board").bounding_box()
    expect(ask(page)).to_be_hidden()
    draw(page, 0, 1)
    expect(ask(page)).to_be_in_viewport(ratio=1)
    assert page.locator(".board").bounding_box() == board
    assert_accessible(page)
    page.context.grant_permissions(["notifications"])
    ask(page).dblclick()
    expect(page.locator("#detail")).to_contain_text("A notification will tell you")
    expect(ask(page)).to_be_hidden()

    follows = watch_for_the_list(page)
    page.goto("/about")
    wait_for(page, follows)
    page.evaluate(_HIDE, True)
    friend.open(game["id"]).move(2, 3)
    wait_for(page, lambda: page.evaluate(_SHOWN) == ["Your turn against Caller"])
    message = phone.wait_for(1).message
    push(page, {**message, "title": "As pushed"})
    wait_for(page, lambda: page.evaluate(_SHOWN) == ["As pushed"])
    assert page.context.service_workers[0].evaluate(_PRESS) == f"/g/{game['id']}"

    wait_for(page, lambda: page.evaluate(_SHOWN) == [])
    push(page, message)
    wait_for(page, lambda: page.evaluate(_SHOWN))
    page.goto("/logout")
    page.get_by_role("main").get_by_role("button", name="Log out").click()
    page.wait_for_function("() => !localStorage.at")
    assert page.evaluate(_SHOWN) == []


def test_without_a_push_service_a_tab_in_the_background_still_tells(open_with_push, visit):
    player = visit()
    theirs, own = friend_game(sign_up(visit(), "Quick"), player)
    page = open_with_push(f"/g/{own.state['id']}", None, client=player)
    page.get_by_label("Menu and settings").click()
    switch, remark = page.get_by_label("Notify me of my turn"), page.locator("#notifications p")
    page.context.grant_permissions([])
    switch.click()
    expect(remark).to_contain_text("blocks notifications")
    expect(switch).not_to_be_checked()
    page.context.grant_permissions(["notifications"])
    follows = watch_for_the_list(page)
    switch.click()
    expect(remark).to_contain_text("only while this site is open in a tab")
    wait_for(page, follows)
    page.evaluate(_HIDE, True)
    theirs.move(0, 1)
    wait_for(page, lambda: page.evaluate(_SHOWN) == ["Your turn against Quick"])
    page.evaluate(_HIDE, False)
    wait_for(page, lambda: page.evaluate(_SHOWN) == [])

    pupil, code = visit(), player.post("/api/events", {"kind": "class"}).json()["code"]
    pupil.post(f"/api/events/{code}/join", {"name": "Cy"})
    page.evaluate(_HIDE, True)
    friend_game(pupil, player)
    wait_for(page, lambda: page.evaluate(_SHOWN) == ["A game is waiting for you"])

    page.goto("/robots.txt")
    page.evaluate("navigator.serviceWorker.ready.then((own) => own.showNotification('Left over'))")
    wait_for(page, lambda: "Left over" in page.evaluate(_SHOWN))
    page.context.clear_cookies(name="sixdots")
    page.goto("/about")
    wait_for(page, lambda: page.evaluate(_SHOWN) == [])


def test_an_iphone_is_told_of_the_home_screen_and_no_thanks_holds(open_page, visit):
    player = visit()
    game = player.create("friend", seat=1, clock={"days": 3})["id"]
    page = open_page(None, PHONE, client=player)
    page.add_init_script("delete window.Notification; navigator.standalone = false")
    page.goto(f"/g/{game}")
    ask(page).click()
    expect(page.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    assert_accessible(page)
    assert_fits_width(page)
    page.get_by_role("button", name="Got it").click()
    page.get_by_role("button", name="No thanks").click()
    expect(ask(page)).to_be_hidden()
    visit().join(game)
    page.reload()
    expect(page.locator("#detail")).to_contain_text("You can close this page")
    expect(ask(page)).to_be_hidden()
