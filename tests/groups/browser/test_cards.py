"""From a register's file to printed cards, and into a lesson with a card and without."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.browser_printing import words_on_one_page
from tests.support.client import sign_up

FIRST_NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Zoë")
_STORED = "Object.keys(sessionStorage)"


def test_a_register_becomes_cards_that_let_pupils_in(open_page, visit, server):
    teacher = open_page("/class/new", client=sign_up(visit(server), "Ms Germain"))
    rows = "".join(f"{number};Lee;{name}\r\n" for number, name in enumerate(FIRST_NAMES, 1))
    register = f"Klasse 7B;;\r\nNr.;Name;Vorname\r\n{rows}".encode("utf-16")
    teacher.get_by_label("Name of the class").fill("7B")
    teacher.set_input_files("#file", {"name": "7b.csv", "mimeType": "text/csv", "buffer": register})
    expect(teacher.locator("[name=pupil]").last).to_have_value("Zoë Lee")
    teacher.get_by_role("button", name="Save and make the cards").click()
    expect(teacher.locator(".login-card")).to_have_count(8)
    cards = teacher.locator(".login-card .code").all_inner_texts()
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "10mm")
    printed = words_on_one_page(teacher.pdf(format="Letter", margin=margins))
    assert {*cards, *FIRST_NAMES} <= set(printed) and "Settings" not in printed

    teacher.goto(teacher.url.removesuffix("/cards"))
    teacher.get_by_role("button", name="Start a lesson").click()
    teacher.wait_for_url("**/wall")
    secret_link = {"expected_errors": ["status of 403"]}
    tablet = open_page(f"/join/card#{cards[0][:9].replace('-', '')}", PHONE, **secret_link)
    expect(tablet.locator("#code")).to_have_value(cards[0][:10])
    expect(tablet.get_by_text("Now type the last 4")).to_be_visible()
    assert "#" not in tablet.url and "/join/card/code" not in tablet.evaluate(_STORED)
    tablet.locator("#code").tap()
    tablet.keyboard.type(cards[0][10:].lower())
    tablet.locator("#enter").click()
    expect(tablet.locator("#headline")).to_contain_text("Ada Lee")

    tablet.goto("/join")
    tablet.locator("#code").fill(cards[1].lower())
    tablet.keyboard.press("Enter")
    expect(tablet.locator("#headline")).to_contain_text("Bo Lee")

    tablet = open_page(tablet.url.removeprefix(server.url), PHONE)
    tablet.get_by_role("link", name="I forgot my card").click()
    tablet.get_by_role("button", name="Zoë L.").click()
    expect(tablet.locator("#headline")).to_have_text("Nearly there")
    link = teacher.locator("#copy-link").get_attribute("data-link")
    helper = open_page(link, PHONE, **secret_link)
    helper.get_by_role("button", name="Open the controls").click()
    expect(helper.locator("#requests")).to_contain_text("Only a pupil’s own teacher")
    expect(helper.locator("#requests button")).to_have_text(["Refuse"])
    teacher.get_by_role("button", name="Let them in").click()
    expect(tablet.locator("#headline")).to_contain_text("Zoë Lee")
