"""Reading a teaching page as a player does."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from game.sim.notation import letters
from game.sim.puzzles import best_reply


def says(page, words):
    """Waits for the caption to hold `words`. Lines' names carry invisible word joiners."""
    pattern = re.escape(words).replace("–", "\u2060?–\u2060?")
    expect(page.locator("#caption")).to_contain_text(re.compile(pattern))


def type_lines(page, *lines):
    """Each is two letters or two dots."""
    for line in lines:
        page.locator(".board.active:visible").wait_for()
        page.keyboard.type((line if isinstance(line, str) else letters(line[:2])).lower())


def press(page, name):
    page.get_by_role("button", name=name).click()


def ink(page, pen=""):
    return page.locator(f".board:visible .lines .ink{pen and f'.pen-{pen}'}")


def assert_on_first_screen(page):
    """The board, its caption and its buttons show together without scrolling."""
    page.evaluate("scrollTo(0, 0)")
    for part in (".board:visible", "#caption", ".study-actions"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= page.viewport_size["height"], part


def record_activities(page):
    """Returns a function that lists the activities that the page has reported as finished."""
    page.evaluate("""window.finished = [];
      document.addEventListener("activity-finished", (e) => finished.push(e.detail.activity))""")
    return lambda: page.evaluate("finished")


def solve(page, position):
    while not position.closed:
        expect(ink(page)).to_have_count(position.ply)
        move = best_reply(position)
        type_lines(page, move)
        position = position.play(*move)
        position = position.play(*best_reply(position))
    says(page, "Solved")


def zone_at_noon():
    """A time zone in which no midnight is near, and its date."""
    now = datetime.now(UTC)
    return f"Etc/GMT{now.hour - 12:+d}", now.date()
