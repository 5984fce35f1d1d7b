"""After one visit, on a line that fails, hangs or belongs to somebody's login page."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from game.sim.puzzles import daily_puzzle, run_puzzle
from tests.learn.browser.support import press, says, solve, type_lines
from tests.learn.browser.test_play import wrong_line
from tests.offline.browser.support import (
    FIRST_PAGE,
    LOST,
    draw_against_the_ai,
    expect_shell,
    lines,
    visit_once,
    wait_until_prepared,
)
from tests.support.browser import PHONE, assert_accessible, assert_fits_width, draw
from tests.support.client import PASSWORD, sign_up
from tests.support.networks import wait_for


def door(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def test_the_first_page_is_a_game_at_every_level_and_for_two(open_page, line):
    page = visit_once(open_page, line)
    page.context.add_cookies([{"name": "theme", "value": "dark", "url": line.url}])
    line.state = "down"
    # Whatever is shown must come from the worker's own cache.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect_shell(page)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    for level in ("Easy", "Medium", "Hard"):
        page.get_by_label(level).check()
        draw_against_the_ai(page)
    assert page.evaluate("document.documentElement.scrollHeight") <= PHONE["viewport"]["height"]
    assert_accessible(page), assert_fits_width(page)

    page.reload()
    expect(page.get_by_label("Hard")).to_be_checked()
    expect(lines(page)).to_have_count(2)
    press(page, "Hint")
    expect(page.locator("#detail")).to_contain_text("No line wins against best play")
    press(page, "Undo")
    expect(lines(page)).to_have_count(0)
    press(page, "Resign")
    page.locator("#resign").click()
    expect(page.locator("#review")).to_be_hidden()
    page.get_by_role("button", name="Swap sides").press("Enter")
    expect(lines(page)).to_have_count(1)
    press(page, "Hint")
    expect(page.locator("#detail")).to_contain_text("it wins with best play")

    page.goto("/pass-and-play")
    for ply, ends in enumerate([(0, 1), (3, 4), (1, 2), (4, 5), (0, 2)], 1):
        draw(page, *ends)
        expect(lines(page)).to_have_count(ply)
    expect(page.locator("#result-title")).to_contain_text("Blue wins")
    door(page, "Rules")
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()
    page.goto("/hall-of-fame")
    expect_shell(page, "That page needs the internet")
    line.state = "up"
    page.get_by_role("link", name="Open the full site").click()
    page.wait_for_url("**/hall-of-fame")
    expect(page.get_by_role("heading", name="Hall of Fame")).to_be_visible()


def test_a_streak_waits_through_a_hanging_line_a_dead_server_and_a_login_page(open_page, line):
    page = visit_once(open_page, line)
    draw_against_the_ai(page)
    line.state = "hanging"
    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.locator("#detail")).to_contain_text("Your streak is safe")
    page.get_by_role("link", name="Practise meanwhile").click()
    expect_shell(page)
    expect(lines(page)).to_have_count(0)
    for state in ("hanging", 502):
        line.state = state
        page.goto("/")
        expect_shell(page)

    line.state = 200
    page.goto(FIRST_PAGE)
    expect(page.locator("body")).to_have_text("Train Wi-Fi")
    page.goto("/?offline")
    expect_shell(page)
    draw(page, 2, 3)
    line.state = "up"
    expect_shell(page, "Back online")
    page.get_by_role("link", name="Open the full site").click()
    expect(page.locator("#streak")).to_have_text("0")
    expect(lines(page)).to_have_count(2)
    expect(lines(page).first).to_contain_text("You joined A and B")


def test_puzzles_solved_offline_are_sent_once_and_only_for_their_solver(open_page, line, visit):
    today = datetime.now(UTC).date()
    yesterday = today - timedelta(days=1)
    owner = visit()
    sign_up(owner, "Commuter")
    login = {"name": "sixdots", "value": owner.http.cookies["sixdots"], "url": line.url}
    page = visit_once(open_page, line, timezone_id="UTC")
    page.clock.set_system_time(f"{yesterday}T12:00Z")
    page.context.add_cookies([login])
    page.goto(FIRST_PAGE)
    wait_until_prepared(page)

    line.state = "down"
    for day in (yesterday, today):
        page.clock.set_system_time(f"{day}T12:00Z")
        page.goto("/learn/daily")
        says(page, "Find the winning line")
        solve(page, daily_puzzle(day).position)
    expect(page.locator(".figures dd")).to_have_text(["2", "2", "2"])
    door(page, "Puzzles")
    says(page, "Puzzle 1 of 200")
    first = run_puzzle("easy", 1).position
    type_lines(page, wrong_line(first))
    page.reload()
    solve(page, first)
    page.reload()
    says(page, "Puzzle 2 of 200")
    expect(page.locator(".figures dd")).to_have_text(["1", "0"])
    unsent = page.evaluate("localStorage.unsaved")

    # Logged out by the time that the line is back.
    page.goto("about:blank")
    page.context.clear_cookies(name="sixdots")
    line.state = "up"
    page.goto("/learn/puzzles?online")
    says(page, "Puzzle 1 of 200")
    assert not page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('account'))")
    assert page.evaluate("localStorage.unsaved") == unsent

    page.context.add_cookies([login])
    for _ in range(2):
        page.evaluate("(unsent) => { localStorage.unsaved = unsent; }", unsent)
        page.goto("/hall-of-fame")
        wait_for(page, lambda: page.evaluate("!JSON.parse(localStorage.unsaved).saves.length"))
        progress = owner.get(f"/api/progress?date={today}").json()
        assert (progress["daily"]["in_a_row"], progress["daily"]["days"]) == (2, 2)
        assert (progress["run"]["solved"], progress["run"]["clean"]) == (1, 0)


def test_a_shell_that_follows_a_logout_is_the_guests(open_page, line, visit):
    page = visit_once(open_page, line, client=sign_up(visit(), "Hurried"))
    page.get_by_label("Menu and settings").click()
    line.state = 502
    page.get_by_role("button", name="Log out").click()
    expect(page.locator("body")).to_have_text("Train Wi-Fi")
    page.goto("/")
    expect_shell(page)
    assert page.locator("html").get_attribute("data-account") is None


def test_a_shell_that_follows_a_login_is_the_newcomers(open_page, line, visit):
    owner = sign_up(visit(), "Unlucky")
    page = visit_once(open_page, line)
    token = next(each for each in page.context.cookies() if each["name"] == "csrftoken")
    form = {"login": "Unlucky", "password": PASSWORD, "csrfmiddlewaretoken": token["value"]}
    assert page.request.post("/login", form=form, max_redirects=0).status == 302
    page.goto("/learn/puzzles?offline")
    solve(page, run_puzzle("easy", 1).position)
    wait_for(page, lambda: owner.get("/api/progress").json()["run"]["solved"] == 1)


def test_the_next_pupil_on_a_tablet_starts_afresh_and_the_last_loses_nothing(
    open_page, line, visit
):
    teacher = visit()
    sign_up(teacher, "Ms Offline")
    group = teacher.post("/api/groups", {"name": "7B", "pupils": "Ada\nBo"}).json()
    card = group["pupils"][0]["card"]
    page = visit_once(open_page, line)

    def sit_down():
        token = next(each for each in page.context.cookies() if each["name"] == "csrftoken")
        headers = {"X-CSRFToken": token["value"]}
        assert page.request.post("/api/cards", data={"card": card}, headers=headers).ok
        page.goto(FIRST_PAGE)
        wait_until_prepared(page)

    sit_down()
    line.state = "down"
    page.goto("/learn/puzzles")
    solve(page, run_puzzle("easy", 1).position)
    page.reload()
    says(page, "Puzzle 2 of 200")
    assert "Ada" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    noted = page.evaluate("localStorage.person")
    page.evaluate("localStorage.person = localStorage.person.replace(/(until..)\\d+/, '$11')")
    page.reload()
    says(page, "Puzzle 1 of 200")
    page.evaluate("(noted) => { localStorage.person = noted; }", noted)
    page.reload()
    press(page, "Not you? Leave")
    says(page, "Puzzle 1 of 200")

    line.state = "up"
    page.goto(FIRST_PAGE, wait_until="commit")
    page.wait_for_url("**/join?left")
    pupils_keys = "Object.keys(localStorage).filter((key) => key.startsWith('pupil')).length"
    wait_for(page, lambda: page.evaluate(pupils_keys) == 1)
    assert page.request.get("/api/progress").json()["run"]["solved"] == 0
    sit_down()
    wait_for(page, lambda: page.request.get("/api/progress").json()["run"]["solved"] == 1)


def test_the_shell_follows_the_language_and_outlives_a_cleared_cache(open_page, line):
    page = visit_once(open_page, line)
    page.context.add_cookies([{"name": "django_language", "value": "ar", "url": line.url}])
    page.goto(FIRST_PAGE)
    is_arabic = """() => {
      const { scriptURL, state } = navigator.serviceWorker.controller;
      return scriptURL.endsWith("=ar") && state === "activated";
    }"""
    wait_for(page, lambda: page.evaluate(is_arabic))
    count = """async () => {
      const [name] = (await caches.keys()).reverse();
      return name ? (await (await caches.open(name)).keys()).length : 0;
    }"""
    files = page.evaluate(count)
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    page.goto(FIRST_PAGE)
    wait_for(page, lambda: page.evaluate(count) == files)
    line.state = "down"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.locator("html[data-shell]")).to_have_attribute("dir", "rtl")
    draw_against_the_ai(page)
    expect(page.locator("#headline")).to_have_text("دورك")


def test_a_first_visit_keeps_the_progress_however_late_the_worker_takes_over(open_page):
    late = """
      const claim = clients.claim.bind(clients);
      clients.claim = () => new Promise((go) => setTimeout(go, 1000)).then(claim);
    """

    def slow_down(route):
        script = route.fetch()
        route.fulfill(response=script, body=script.text() + late)

    page = open_page(None, service_workers="allow")
    page.context.route("**/service-worker.js*", slow_down)
    page.goto("/")
    wait_until_prepared(page)
    assert page.evaluate("JSON.parse(localStorage.progress).at") > 0


def test_a_plain_address_has_no_worker_and_plays_as_ever(open_page, server):
    url = f"http://sixdots.lan:{server.port}"
    page = open_page("/", url=url, service_workers="allow", expected_errors=[*LOST, "Opener"])
    draw_against_the_ai(page)
    assert not page.evaluate("'serviceWorker' in navigator")
    page.context.set_offline(True)
    expect(page.locator("#headline")).to_contain_text("Offline")
    expect(page.get_by_role("link", name="Practise meanwhile")).to_be_hidden()
