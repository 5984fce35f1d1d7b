"""Tablets that pass from class to class, and a pupil who also works at home."""

import re

from playwright.sync_api import expect

from tests.events.browser.test_lesson import in_order_of_play, open_class, press
from tests.support.browser import PHONE, assert_accessible, assert_fits_width, draw
from tests.support.client import sign_up

REFUSED = ["status of 404", "status of 403"]
"""A game, asked for by a page of the pupil who has left, and a link that holds a secret."""


def type_code(tablet, code):
    tablet.goto("/join")
    tablet.get_by_label("Type the code").fill(code)
    press(tablet, "Next")


def give_name(tablet, name):
    tablet.get_by_label("Your first name").fill(name)
    press(tablet, "Join")
    expect(tablet.locator("#headline")).to_contain_text("You’re in")
    expect(tablet.locator(".sitter b")).to_have_text(name)


def leave(tablet):
    tablet.get_by_role("button", name="Not you? Leave").click()
    expect(tablet.get_by_text("ready for the next person")).to_be_visible()


def stored(tablet):
    return tablet.evaluate("({ ...localStorage })")


def test_two_classes_use_the_same_tablets_one_after_the_other(open_page, visit):
    teacher = visit()
    first, second = (
        teacher.post("/api/events", {"kind": "class", "name": name}).json()["code"]
        for name in ("7A", "8B")
    )
    tablets = [open_page("/join", PHONE, expected_errors=REFUSED) for _ in range(2)]
    guests = {"puzzles": '{"grade":"hard"}'}
    for tablet, name in zip(tablets, ("Ada", "Bo"), strict=True):
        tablet.evaluate("(kept) => Object.assign(localStorage, kept)", guests)
        type_code(tablet, first), give_name(tablet, name)
    teacher.post(f"/api/events/{first}/control", {"do": "start"})
    left, abandoned = in_order_of_play(tablets)
    draw(left, 0, 1)
    expect(abandoned.locator("#moves .stroke")).to_have_count(1)
    assert left.evaluate("document.documentElement.scrollHeight") <= PHONE["viewport"]["height"]
    assert_accessible(left), assert_fits_width(left)
    game = left.url

    old_tab = left.context.new_page()
    old_tab.goto("/profile")
    leave(left)
    old_tab.wait_for_url("**/join?left")
    left.wait_for_function("() => localStorage.length === 1")
    assert stored(left) == guests
    left.go_back()
    expect(left.get_by_text("There is no such game")).to_be_visible()
    assert left.url == game

    # 7A was never ended, and nobody pressed Leave on this one.
    type_code(abandoned, first)
    expect(abandoned.get_by_role("heading", name=re.compile("Are you (Ada|Bo)"))).to_be_visible()
    for tablet, name in ((left, "Cy"), (abandoned, "Di")):
        type_code(tablet, second), give_name(tablet, name)
        assert "members" not in tablet.request.get(f"/api/events/{first}").json()
        tablet.goto("/games")
        expect(tablet.locator("body")).not_to_contain_text(re.compile(r"\b(Ada|Bo|7A)\b"))
    names = [each["name"] for each in teacher.get(f"/api/events/{first}").json()["members"]]
    assert sorted(names) == ["Ada", "Bo"]


def test_a_teacher_who_leaves_takes_the_controls_with_her(open_page):
    teacher, code = open_class(open_page, expected_errors=REFUSED)
    link = teacher.locator("#copy-link").get_attribute("data-link")
    other_tab = teacher.context.new_page()
    other_tab.goto("/leave")
    press(other_tab, "Take my classes off this device")
    expect(teacher.get_by_label("Your first name")).to_be_visible()

    teacher.goto(link)
    press(teacher, "Open the controls")
    teacher.get_by_role("button", name="Teacher Leave").click()
    teacher.wait_for_url("**/join?left")
    for _ in ("the wall", "the link"):
        teacher.go_back()
        expect(teacher).to_have_url(re.compile(f"/j/{code}$"))


def test_a_pupil_goes_from_school_to_home_and_back(open_page, visit, server):
    teacher = sign_up(visit(), "Ms Hopper")
    [pupil] = teacher.post("/api/groups", {"name": "7B", "pupils": "Ada"}).json()["pupils"]
    school, home = (open_page(None, PHONE, expected_errors=REFUSED) for _ in range(2))

    def come_in(device):
        device.goto(f"/join/card#{pupil['card'][:9].replace('-', '')}")
        expect(device.locator("#code")).to_be_focused()
        device.keyboard.type(pupil["card"][10:])
        press(device, "Come in")
        expect(device.locator(".sitter b")).to_have_text("Ada")

    def lines_in_streak(device):
        device.goto("/")
        return device.locator("#moves .stroke")

    come_in(school)
    expect(lines_in_streak(school)).to_have_count(0)
    draw(school, 0, 1)
    expect(school.locator("#moves .stroke")).to_have_count(2)

    come_in(home)
    press(home, "Menu and settings")
    with home.expect_response("**/api/sitting"):
        home.get_by_label("This is my own device", exact=True).check()
    ada = home.request.get("/api/me").json()["id"]
    server.sql(
        """UPDATE game_sitting SET ends_at = '2020-01-01 00:00:00' WHERE ends_at IS NOT NULL
        AND login_id IN (SELECT session_key FROM game_login WHERE player_id = %s)""",
        ada,
    )
    school.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(school.get_by_text("ready for the next person")).to_be_visible()
    expect(lines_in_streak(school)).to_have_count(0)

    expect(lines_in_streak(home)).to_have_count(2)
    streak = home.evaluate("JSON.parse(document.getElementById('page').textContent).state")
    drawn = {tuple(move[:2]) for move in streak["moves"]}
    draw(home, *next(line for line in ((2, 3), (4, 5)) if line not in drawn))
    expect(home.locator("#moves .stroke")).to_have_count(4)

    come_in(school)
    expect(lines_in_streak(school)).to_have_count(4)
    leave(school)
    assert home.request.get("/api/me").json()["name"] == "Ada"
