"""Longer words and the other direction, on a phone and on paper."""

import re

import pytest
from django.conf import settings

from tests.languages.tour import Tour
from tests.support.browser import PHONE, dot, draw
from tests.support.client import sign_up

_OUTSIDE = """[...document.querySelectorAll("body *")]
  .filter((each) => !each.matches("svg *, .unseen, .unseen *, .skip, .game .moves *"))
  // The grid of pupils and tasks, and a tournament's chart, scroll inside their own frames.
  .filter((each) => !each.matches(".grid-frame *, #chart *"))
  .filter((each) => {
    const { left, right, width } = each.getBoundingClientRect();
    const spills = each.matches(".button, .segments label") && each.scrollWidth > width + 2;
    return width && (left < -1 || right > 361 || spills);
  })
  .map((each) => each.outerHTML.slice(0, 120))"""


def test_every_page_fits_a_phone_in_german(open_page, visit, server):
    stops = Tour(open_page, visit, server, "de")
    assert {name: found for name, page in stops if (found := page.evaluate(_OUTSIDE))} == {}


def test_the_page_turns_round_in_arabic_but_the_board_does_not(open_page):
    english, arabic = (open_page("/learn/analysis", PHONE, locale=each) for each in ("en", "ar"))

    def lefts(page, selector):
        return [each.bounding_box()["x"] for each in page.locator(selector).all()]

    for page in (english, arabic):
        draw(page, 0, 1), draw(page, 2, 3)
        page.locator("#moves [translate=no]").nth(1).wait_for()
        assert dot(page, 1).bounding_box()["x"] > dot(page, 5).bounding_box()["x"]
        for selector in (".stepper button", "#moves [translate=no]"):
            assert lefts(page, selector) == sorted(lefts(page, selector))
    assert lefts(english, ".brand")[0] < 180 < lefts(arabic, ".brand")[0]


_MARK_IS_ON_THE_RIGHT = """(element) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (!/[?!]/.test(texts.nextNode().data));
  const text = texts.currentNode, at = text.data.search(/[?!]/), range = new Range();
  const left = (index) => {
    range.setStart(text, index), range.setEnd(text, index + 1);
    return range.getBoundingClientRect().left;
  };
  return left(at) > left(at - 1);
}"""
_STAMP = """(board) =>
  board.insertAdjacentHTML("beforeend", `<p class="stamp">${gettext("New best!")}</p>`)"""


def test_in_arabic_a_mark_follows_its_own_text(open_page, visit):
    ada, bo = sign_up(visit(), "Ada Marked"), sign_up(visit(), "Bo Marked")
    game = ada.create("friend", rated=True)["id"]
    bo.join(game)
    page = open_page(f"/g/{game}", PHONE, client=ada, locale="ar")
    assert page.locator(".seat-detail", has_text="1500?").first.evaluate(_MARK_IS_ON_THE_RIGHT)
    page.locator("#board").evaluate(_STAMP)
    assert not page.locator(".stamp").evaluate(_MARK_IS_ON_THE_RIGHT)


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES[1:]])
def test_a_sheet_and_the_lesson_plan_each_print_on_one_page(open_page, language):
    page = open_page(None, locale=language)
    for path in ("/learn/sheets", "/learn/sheets?board=17", "/learn/teachers"):
        page.goto(path)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (path, paper)
