"""The daily puzzle's own midnight, its calendar and its archive."""

from datetime import timedelta

from playwright.sync_api import expect

from game.sim.puzzles import daily_puzzle
from tests.learn.browser.support import says, solve, zone_at_noon
from tests.support.browser import NARROW, assert_accessible, assert_fits_width

DAY = timedelta(days=1)


def test_from_a_result_card_to_today_and_then_the_archive(open_page, visit):
    (zone, today), player = zone_at_noon(), visit()
    game = player.create("local")["id"]
    socket = player.open(game)
    page = open_page(f"/g/{game}", NARROW, client=player, timezone_id=zone)
    page.locator(".board.active").wait_for()
    socket.send("resign")
    page.locator("#result").get_by_role("link", name="Daily puzzle").click()
    solve(page, daily_puzzle(today).position)
    expect(page.locator("a.day.today.first_try")).to_have_text(str(today.day))
    expect(page.locator("#countdown")).to_contain_text("Next puzzle in 1")
    expect(page.locator("#others")).not_to_be_empty()
    assert_accessible(page)
    assert_fits_width(page)

    earlier = today.replace(day=1) - DAY
    page.get_by_label("Previous month").click()
    page.get_by_role("link", name=f"{earlier.day} {earlier:%B %Y}").click()
    page.wait_for_url(f"**?date={earlier}")
    solve(page, daily_puzzle(earlier).position)
    expect(page.locator("a.day.later[aria-current]")).to_have_text(str(earlier.day))
    expect(page.locator(".figures dd")).to_have_text(["1", "1", "2"])
    expect(page.locator("#result")).to_contain_text(f"?date={earlier}")
    page.get_by_role("link", name="Today’s puzzle").click()
    says(page, "Solved for today")

    page.goto(f"/g/{game}")
    expect(page.locator(".card-links a[href='/learn/daily']")).to_have_attribute("hidden", "")


def test_at_midnight_a_puzzle_stays_until_its_tab_comes_back(open_page):
    zone, today = zone_at_noon()
    page = open_page(None, timezone_id=zone)
    page.clock.install()
    # A link to a day that has not come opens today's.
    page.goto(f"/learn/daily?date={today + 3 * DAY}")
    expect(page.locator("a.day.today")).to_have_text(str(today.day))
    # It goes back first, since the server has no puzzle for a day that has not begun.
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 - DAY.total_seconds())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("a.day.today")).to_have_text(str((today - DAY).day))

    page.clock.fast_forward("24:00:00")
    expect(page.get_by_role("link", name="Today’s puzzle")).to_be_visible()
    solve(page, daily_puzzle(today - DAY).position)
    expect(page.locator(".figures dd")).to_have_text(["1", "1", "1"])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    says(page, "Find the winning line")
    solve(page, daily_puzzle(today).position)
    expect(page.locator(".figures dd")).to_have_text(["2", "2", "2"])
