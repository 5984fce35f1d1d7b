"""Reading what a browser has printed."""

import re
import shutil
import subprocess

from tests.support.tools import require

POINTS_PER_MM = 72 / 25.4


def words_on_one_page(pdf):
    """Fails unless the PDF has one page, whose words keep clear of its edges."""
    pdftotext = require(shutil.which("pdftotext"), "Poppler", "apt install poppler-utils")
    boxes = subprocess.check_output([pdftotext, "-bbox", "-", "-"], input=pdf).decode()
    ((width, height),) = re.findall(r'<page width="([\d.]+)" height="([\d.]+)"', boxes)
    words = re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<', boxes)
    for left, top, right, bottom, _ in words:
        gaps = (left, top, float(width) - float(right), float(height) - float(bottom))
        assert min(map(float, gaps)) > 9 * POINTS_PER_MM
    return [word[-1] for word in words]


def assert_is_whole_sheet(pdf, sheet):
    words = words_on_one_page(pdf)
    for dot in range(sheet.dots):
        assert words.count(chr(ord("A") + dot)) == sheet.boards
    assert "why?" in words
    assert not {"Print", "Learn", "Skip"} & set(words)
