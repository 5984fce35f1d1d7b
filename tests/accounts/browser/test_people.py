"""Accounts, the Hall of Fame and moderation, as people meet them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits_width
from tests.support.client import PASSWORD, sign_up


def save(client, name, wins=1):
    game = client.end_streak(wins)["id"]
    return client.post("/api/hall-of-fame", {"game": game, "name": name}).json()


def log_in(page, name, password=PASSWORD):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    page.get_by_role("button", name="Log in").click()


def assert_sound(page):
    assert_accessible(page)
    assert_fits_width(page)


def test_a_guest_signs_up_and_another_is_asked_at_login(open_page, visit):
    first, second = visit(), visit()
    first.build_streak(1), second.build_streak(2)
    page = open_page("/signup", PHONE, client=first)
    for name, outcome in (("Stаff", "reserved"), ("Zoë Sign-Up", "Are these games yours?")):
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        page.get_by_role("button", name="Create my account").click()
        expect(page.get_by_text(outcome)).to_be_visible()
        assert_sound(page)
    page.get_by_role("button", name="Yes, add them").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Zoë Sign-Up")
    expect(page.get_by_role("img", name="Has an account")).to_be_visible()

    tablet = open_page("/login", client=second, color_scheme="dark")
    log_in(tablet, "zoë sign-up", "a typo")
    expect(tablet.get_by_role("alert")).to_contain_text("do not match")
    log_in(tablet, "zoë sign-up")
    expect(tablet.get_by_text("streak of 2 will carry on")).to_be_visible()
    assert_sound(tablet)
    tablet.get_by_role("button", name="Yes, add them").click()
    expect(tablet.locator(".figures div", has_text="Streak now")).to_contain_text("2")
    assert_sound(tablet)

    tablet.get_by_role("button", name="Menu and settings").click()
    tablet.get_by_role("button", name="Log out").click()
    expect(tablet.get_by_text("You are logged out.")).to_be_visible()

    page.goto("/account")
    assert_sound(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download your data").click()
    assert "Zoë Sign-Up" in download.value.path().read_text(encoding="utf-8")
    page.get_by_role("link", name="Delete your account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("Your data has been deleted.")).to_be_visible()


@pytest.mark.parametrize(("device", "theme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_the_hall_of_fame_is_live_searchable_and_leads_to_replays(open_page, visit, device, theme):
    me = visit()
    for name in ("W" * 40, "محمد", "<i>Ada</i>"):
        save(me, name)
    options = {"color_scheme": theme, "expected_errors": ["ERR_INTERNET_DISCONNECTED"]}
    page = open_page("/hall-of-fame", device, client=me, **options)
    expect(page.locator("li.own")).to_have_count(3)
    expect(page.locator("li.own", has_text="<i>Ada</i>")).to_contain_text("You")
    assert_sound(page)

    newcomer = f"Émile {theme}comer"
    save(visit(), newcomer, 3)
    expect(page.locator("#standings")).to_contain_text(newcomer)
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill(f"emile {theme}")
    expect(page.get_by_role("alert")).to_contain_text("Cannot reach the server")
    expect(page.locator("#standings")).to_be_hidden()
    expect(page.locator("#announcer")).not_to_contain_text("found")
    page.context.set_offline(False)
    expect(page.locator("#standings li")).to_have_count(1)
    expect(page.locator("#announcer")).to_have_text("1 name found")
    expect(page.get_by_text("Cannot reach the server")).to_have_count(0)
    page.get_by_role("link", name="Today").click()
    expect(page.get_by_role("link", name="Today")).to_have_attribute("aria-current", "page")
    expect(page.get_by_role("searchbox")).to_have_value(f"emile {theme}")
    expect(page.locator("#standings li")).to_have_count(1)
    page.get_by_role("link", name=newcomer).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(newcomer)
    assert_sound(page)
    page.get_by_role("link", name="Game 3").click()
    expect(page.locator(".board")).to_be_visible()


def test_a_report_takes_two_taps_and_a_moderator_acts_on_it(open_page, visit, server):
    rude = visit()
    entry = save(rude, "Smelly Teacher")
    sign_up(visit(), "Mo Browser")
    server.manage("make_moderator", "Mo Browser")
    reader = open_page("/hall-of-fame?q=smelly", PHONE)
    reader.get_by_role("link", name="Smelly Teacher").tap()
    reader.get_by_role("button", name="Report Smelly Teacher").tap()
    assert_sound(reader)
    # Twice before any answer, by someone who has no cookie yet.
    reader.get_by_role("button", name="Offensive name").evaluate("b => { b.click(); b.click() }")
    expect(reader.get_by_text("A moderator will look at it")).to_be_visible()
    reader.get_by_role("button", name="Done").tap()
    reader.go_back()

    assert server.sql("SELECT count(*) FROM game_report WHERE name = 'Smelly Teacher'") == [(1,)]

    staff = open_page("/admin/")
    log_in(staff, "Mo Browser")
    case = staff.locator("section", has_text="Open reports").get_by_role("link", name="Smelly")
    expect(case).to_be_visible()
    assert_sound(staff)
    case.click()
    replacing = staff.locator("form[action$=replace]")
    staff.get_by_label("Reason: Hide").fill("Be kind")
    replacing.locator("[name=new]").fill("Admin")
    replacing.locator("[name=reason]").fill("Rude")
    replacing.get_by_role("button").click()
    expect(staff.get_by_text("That name is reserved")).to_be_visible()
    expect(staff.get_by_label("Reason: Hide")).to_have_value("Be kind")
    staff.get_by_role("button", name="Hide").click()
    expect(staff.get_by_text("written to the audit log")).to_be_visible()
    expect(replacing.locator("[name=new]")).to_have_value("Admin")
    assert_sound(staff)
    expect(reader.get_by_text("Nobody by that name")).to_be_visible()

    own = open_page(entry["url"], PHONE, client=rude)
    expect(own.get_by_text("Be kind")).to_be_visible()
    assert_sound(own)
    own.get_by_role("button", name="Got it").tap()
    expect(own.get_by_text("Be kind")).to_have_count(0)

    staff.get_by_label("Reason: Undo").fill("The teacher laughed")
    staff.get_by_role("button", name="Undo").click()
    expect(reader.get_by_role("link", name="Smelly Teacher")).to_be_visible()
    staff.get_by_role("link", name="Audit log").click()
    expect(staff.get_by_text("The teacher laughed")).to_be_visible()
    assert_sound(staff)
    staff.set_viewport_size({"width": 320, "height": 568})
    for rows in ("ruling", "entry", "player"):
        staff.goto(f"/admin/game/{rows}/")
        assert staff.locator(".wide-table").evaluate("box => box.scrollWidth <= box.clientWidth")
