"""Every teaching page at a glance, and the sheets on paper."""

import re
import shutil
import subprocess

import pytest

from game.learn.views.pages import SHEETS
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits_width
from tests.support.tools import require

POINTS_PER_MM = 72 / 25.4


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_door_opens_on_an_accessible_page(open_page, device, scheme):
    page = open_page("/learn", device, color_scheme=scheme)
    doors = [link.get_attribute("href") for link in page.locator(".doors a").all()]
    assert len(set(doors)) == 8
    for path in ("/learn", *doors):
        assert page.goto(path).status == 200
        if page.locator("#caption").count():
            page.locator(".caption-title").wait_for()
        assert_fits_width(page)
        assert_accessible(page)


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_prints_whole_on_one_page(open_page, tmp_path, name):
    pdftotext = require(shutil.which("pdftotext"), "Poppler", "apt install poppler-utils")
    page, sheet = open_page(f"/learn/sheets?board={name}", color_scheme="dark"), SHEETS[name]
    for paper in ("A4", "Letter"):
        page.pdf(path=tmp_path / "sheet.pdf", format=paper)
        boxes = subprocess.check_output(
            [pdftotext, "-bbox", tmp_path / "sheet.pdf", "-"], text=True
        )
        ((width, height),) = re.findall(r'<page width="([\d.]+)" height="([\d.]+)"', boxes)
        words = re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<', boxes)
        for left, top, right, bottom, _ in words:
            gaps = (left, top, float(width) - float(right), float(height) - float(bottom))
            assert min(map(float, gaps)) > 10 * POINTS_PER_MM
        text = [word[-1] for word in words]
        for dot in range(sheet.dots):
            assert text.count(chr(ord("A") + dot)) == sheet.boards
        assert "why?" in text
        assert not {"Print", "Learn", "Skip"} & set(text)
