"""Every teaching page at a glance, and the sheets on paper."""

import pytest

from game.learn.views.sheets import SHEETS
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits_width
from tests.support.browser_printing import assert_is_whole_sheet, words_on_one_page


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_door_opens_on_an_accessible_page(open_page, device, scheme):
    page = open_page("/learn", device, color_scheme=scheme)
    doors = [link.get_attribute("href") for link in page.locator(".topics a").all()]
    assert page.locator("main h2").count() == 4
    assert len(set(doors)) == 11
    for path in ("/learn", *doors):
        assert page.goto(path).status == 200
        if page.locator("#caption").count():
            page.locator(".caption-title").wait_for()
        assert_fits_width(page)
        assert_accessible(page)


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_prints_whole_on_one_page(open_page, name):
    page = open_page(f"/learn/sheets?board={name}", color_scheme="dark")
    for paper in ("A4", "Letter"):
        assert_is_whole_sheet(page.pdf(format=paper), SHEETS[name])


def test_the_lesson_plan_prints_whole_on_one_page(open_page):
    page = open_page("/learn/teachers", color_scheme="dark")
    for paper in ("A4", "Letter"):
        words = words_on_one_page(page.pdf(format=paper))
        assert {"0–4", "40–45", "sheets."} <= set(words)
        assert not {"Print", "Fame"} & set(words)
