"""The masthead's five doors, and how many presses the site's four purposes take."""

from uuid import uuid4

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, NARROW, PHONE, assert_accessible, dot
from tests.support.client import sign_up

# Counted in 72c7a26, as (phone, wide screen).
AT_THE_RELEASE = {
    "a first line": (2, 2),
    "a first line, from another page": (3, 3),
    "a link for a friend": (3, 2),
    "a link for a friend, from another page": (3, 2),
    "the Hall of Fame": (1, 1),
    "moderation": (2, 2),
    "moderation, with a report open": (1, 1),
}
WIDE_TABLET = {**PHONE, "viewport": {"width": 1120, "height": 800}}
LANGUAGE_COOKIE = {"name": "django_language", "domain": "127.0.0.1", "path": "/"}
COUNT_PRESSES = """addEventListener("pointerdown", () => {
  sessionStorage.presses = Number(sessionStorage.presses ?? 0) + 1;
}, true)"""
MISFITS = """() => {
  const parts = [...document.querySelectorAll(".brand, .shortcut, .entrance, .sitter")];
  const row = document.querySelector(".masthead").getBoundingClientRect();
  const spills = (each) => each.scrollWidth > each.clientWidth + 1
    || each.scrollHeight > each.clientHeight + 1;
  return [row.height, document.documentElement.scrollWidth, parts.filter(spills).length];
}"""


def door(page, name):
    return page.get_by_role("banner").get_by_role("link", name=name)


def paths_of(links):
    return links.evaluate_all("(links) => links.map((link) => link.pathname)")


@pytest.mark.parametrize(
    "device", [PHONE, WIDE_TABLET, DESKTOP], ids=["phone", "tablet", "desktop"]
)
def test_the_four_purposes_take_no_more_presses_than_at_the_release(
    start_server, open_page, visit, device
):
    server, name = start_server(), "Mo Counter"
    moderator, reporter = sign_up(visit(server), name), visit(server)
    server.manage("make_moderator", name)
    counts = {}

    def press(control):
        expect(control).to_be_in_viewport()
        control.click() if device is DESKTOP else control.tap()

    def count(purpose, path, reach, client=None):
        page = open_page(None, device, url=server.url, client=client)
        page.add_init_script(COUNT_PRESSES)
        page.goto(path)
        reach(page)
        counts[purpose] = int(page.evaluate("sessionStorage.presses"))

    def draw_a_line(page):
        if page.url.endswith("/learn"):
            press(page.locator(".brand"))
        page.locator(".board.active").wait_for()
        press(dot(page, 0)), press(dot(page, 1))
        expect(page.locator("#moves li")).to_have_count(2)

    def get_a_link(page):
        play = page.get_by_role("button", name="Play", exact=True)
        if device is not WIDE_TABLET:
            play.tap() if device is PHONE else play.hover()
        press(door(page, "Challenge a friend"))
        press(page.get_by_role("button", name="Get the link"))
        expect(page.get_by_label("Invitation link")).to_be_visible()

    def browse(page):
        press(door(page, "Hall of Fame"))
        page.wait_for_url("**/hall-of-fame")

    def moderate(page):
        if not (link := door(page, "Reports to check")).count():
            press(page.get_by_label("Menu and settings"))
            link = door(page, "Moderation")
        press(link)
        page.wait_for_url("**/admin/")

    for purpose, reach in (("a first line", draw_a_line), ("a link for a friend", get_a_link)):
        count(purpose, "/", reach)
        count(f"{purpose}, from another page", "/learn", reach)
    count("the Hall of Fame", "/", browse)
    count("moderation", "/", moderate, moderator)
    game = moderator.create("friend")["id"]
    report = {"game": game, "seat": moderator.state(game)["host"], "kind": "name"}
    assert reporter.post("/api/reports", report).ok
    count("moderation, with a report open", "/", moderate, moderator)
    assert counts == {each: most[device is not PHONE] for each, most in AT_THE_RELEASE.items()}


def test_a_phone_shows_five_doors_the_whole_game_and_where_to_type_a_code(open_page):
    page = open_page("/", PHONE)
    entrances = page.locator(".entrance:visible")
    expect(entrances).to_have_text(["Play", "Daily", "Learn", "Teach", "Hall of Fame"])
    for part in ("#board", "#status", "#tools"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    entrances.first.tap()
    assert paths_of(page.locator("#ways a:visible")) == [
        *("/", "/friend", "/lobby", "/practice", "/pass-and-play", "/arena", "/more-games", "/join")
    ]
    assert_accessible(page)
    entrances.first.tap()
    page.get_by_role("main").get_by_role("link", name="I have a code").tap()
    expect(page.get_by_label("Type the code")).to_be_focused()


def test_a_mouse_opens_play_by_pointing_and_a_press_keeps_it_open(open_page):
    page = open_page("/about")
    play, ways = page.get_by_role("button", name="Play", exact=True), page.locator("#ways")
    play.hover()
    expect(ways).to_be_visible()
    page.mouse.move(0, 400)
    expect(ways).to_be_hidden()
    play.click()
    page.keyboard.press("Tab")
    expect(ways.get_by_role("link").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(ways).to_be_hidden()


def test_a_teacher_and_a_pupil_keep_the_hall_of_fame_in_every_language(open_page, visit):
    teacher, pupil = sign_up(visit(), f"Ms Door {uuid4().int % 10**9}"), visit()
    group = teacher.post("/api/groups", {"name": "7B", "pupils": "Maximiliane"}).json()
    assert pupil.post("/api/cards", {"card": group["pupils"][0]["card"]}).ok
    for client, path, third in (
        (None, "/about", "/class"),
        (teacher, "/class", "/class"),
        (pupil, "/about", "/homework"),
    ):
        page, doors = open_page(None, PHONE, client=client), ["/learn/daily", "/learn", third]
        for language, _name in settings.LANGUAGES:
            page.context.add_cookies([{**LANGUAGE_COOKIE, "value": language}])
            page.goto(path)
            expect(page.locator("html")).to_have_attribute("lang", language)
            page.locator("[data-opens=menu]").tap()
            for width, moved in ((360, 2), (320, 3)) if client else ((360, 0), (320, 0)):
                page.set_viewport_size({"width": width, "height": 640})
                row = paths_of(page.locator("a.entrance:visible"))
                assert row == [*doors[moved:], "/hall-of-fame"]
                assert paths_of(page.locator("#menu :is(.spare, .kept) a:visible")) == doors[:moved]
                assert page.evaluate(MISFITS) == [52, width, 0], (path, language)


def test_a_wide_tablet_has_room_for_its_shortcut_in_every_language(open_page, visit):
    teacher = sign_up(visit(), f"Ms Wide {uuid4().int % 10**9}")
    assert teacher.post("/api/groups", {"name": "7B", "pupils": "Ada"}).ok
    page = open_page(None, WIDE_TABLET, client=teacher)
    for language, _name in settings.LANGUAGES:
        page.context.add_cookies([{**LANGUAGE_COOKIE, "value": language}])
        page.goto("/class")
        for part in (".shortcut", ".sitter"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate(MISFITS) == [72, 1120, 0], language


def test_the_smallest_phone_shows_that_a_challenge_is_rated(open_page, visit):
    names = [f"{each} {uuid4().int % 10**9}" for each in ("Wolfgang", "Bo")]
    ada, bo = (sign_up(visit(), name) for name in names)
    ada.create("friend", opponent=names[1], rated=True)
    words = open_page("/about", NARROW, client=bo).locator("#turn-notice a > span")
    expect(words).to_contain_text("Rated challenge")
    assert words.evaluate("(span) => span.scrollHeight <= span.clientHeight + 1")
