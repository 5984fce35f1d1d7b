import re

from playwright.sync_api import expect

from tests.support.browser import (
    NARROW,
    PHONE,
    assert_accessible,
    assert_fits_width,
    dot,
    double_tap,
    draw,
)
from tests.support.client import friend_game
from tests.support.playing import button, ink, pages_for, spoken
from tests.support.services import wait_until

FIGURES = ".seat-detail :first-child, .seat-score"
CUT_OFF = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"


def test_from_the_link_to_a_rematch_with_a_spectator(open_page):
    host = open_page("/friend", PHONE)
    host.get_by_text("More options").click()
    host.get_by_role("radio", name="First", exact=True).check()
    host.get_by_role("radio", name="5 + 3").check()
    host.get_by_label("Your name").fill("Ada")
    host.get_by_role("button", name="Get the link").click()
    expect(host.get_by_role("img", name="The link as a QR code")).to_be_visible()
    expect(host.get_by_text("only works on this computer")).to_be_visible()
    assert_accessible(host)

    link = host.get_by_label("Invitation link").input_value()
    guest, watcher = open_page(link, PHONE, color_scheme="dark"), open_page(link)
    expect(guest.get_by_role("heading", name="Ada challenges you")).to_be_visible()
    expect(guest.locator("#join-terms")).to_contain_text(
        "You each have 5 minutes, plus 3 seconds a turn."
    )
    assert_accessible(guest)
    guest.get_by_label("Your name (optional)").fill("Émile")
    guest.get_by_role("button", name="Join the game").click()
    expect(host).to_have_title("Your turn · Six Dots")
    expect(guest).to_have_title("Ada to move · Six Dots")
    expect(watcher.get_by_role("button", name="Join the game")).to_be_hidden()
    expect(host.locator("#watching")).to_have_text("1 watching")

    dot(host, 0).tap()
    for page in (guest, watcher):
        expect(page.locator(".held-elsewhere")).to_have_text("A")
    dot(host, 1).tap()
    expect(guest.locator(".ink.pen-1.latest")).to_have_count(1)
    expect(watcher.locator(".ink.pen-0.latest")).to_have_count(1)
    button(host, "Menu and settings").click()
    host.get_by_label("Show phrases").uncheck()
    host.keyboard.press("Escape")
    guest.get_by_role("button", name="Say").click()
    guest.get_by_role("button", name="Good luck").click()
    expect(watcher.locator("#announcer")).to_contain_text("Good luck")
    assert_accessible(guest)

    for page, line in ((guest, (3, 4)), (host, (1, 2)), (guest, (4, 5)), (host, (0, 2))):
        draw(page, *line)
    for page, title in ((host, "You lose"), (guest, "You win!"), (watcher, "Émile wins")):
        expect(page.locator("#result-title")).to_have_text(title)
    expect(spoken(host)).not_to_contain_text("Good luck")
    expect(host.locator(".clock")).to_have_text([re.compile(r"^[345]:\d\d$")] * 2)
    host.get_by_role("button", name="Rematch").click()
    expect(guest.locator("#result-offer")).to_have_text("Ada wants a rematch.")
    guest.get_by_role("button", name="Rematch").click()
    draw(guest, 2, 5)
    for page in (host, watcher):
        expect(ink(page)).to_have_count(1)
        expect(page.locator(".seat", has_text="Émile")).to_contain_text("1 win")
    assert host.url == guest.url == watcher.url != link


def test_copy_works_over_plain_http_and_the_invitation_can_be_cancelled(open_page, server):
    page = open_page(
        "/friend", url=f"http://sixdots.lan:{server.port}", expected_errors=["Cross-Origin-Opener"]
    )
    page.get_by_role("radio", name="3 days").check()
    page.get_by_role("button", name="Get the link").click()
    expect(page.locator("#invite")).to_contain_text("It works for two weeks")
    expect(page.locator(".clock")).to_have_text(["3 days", "3 days"])
    page.get_by_role("button", name="Copy link").click()
    assert page.evaluate("navigator.clipboard === undefined")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    expect(page.get_by_text("only works on this computer")).to_have_count(0)
    link = page.url
    page.get_by_role("button", name="Cancel invitation").click()
    expect(page.locator("#result-title")).to_have_text("Game called off")
    page.goto("/friend")
    page.get_by_label("Your name").press("Control+V")
    expect(page.get_by_label("Your name")).to_have_value(link)


def test_a_newcomer_keeps_the_seat_when_join_is_pressed_twice_and_its_answer_lost(open_page, visit):
    host = visit()
    game_id = host.create("friend", variant="three-players", seat=0)["id"]
    page = open_page(f"/g/{game_id}", PHONE, expected_errors=["ERR_FAILED"])

    def lose_the_answer(route):
        assert "sixdots" in [cookie["name"] for cookie in page.context.cookies()]
        route.fetch()
        route.abort()

    page.route("**/join", lose_the_answer, times=1)
    page.evaluate("join.requestSubmit(), join.requestSubmit()")
    expect(page.locator("#join-problem")).to_contain_text("Cannot reach the server")
    page.get_by_role("button", name="Join the game").click()
    expect(page.get_by_role("button", name="Give up my seat")).to_be_visible()
    assert [seat["kind"] for seat in host.state(game_id)["seats"]] == ["human", "human", "open"]


def test_a_held_name_is_explained_and_does_not_stop_the_game(open_page):
    page = open_page("/friend")
    page.get_by_label("Your name").fill("Shit Head")
    page.get_by_role("button", name="Get the link").click()
    expect(page.locator("#problem")).to_contain_text("A moderator will check that name first")
    page.get_by_role("button", name="Get the link").click()
    expect(page.get_by_role("heading", name="Send this link")).to_be_visible()


def test_the_ai_is_seated_and_removed(open_page, visit):
    host = visit()
    game_id = host.create("friend", variant="three-players", seat=0)["id"]
    page = open_page(f"/g/{game_id}", PHONE, client=host)
    button(page, "Seat the AI").click()
    expect(page.get_by_role("img", name="computer player")).to_have_count(1)
    expect(button(page, "Seat a second AI")).to_be_visible()
    button(page, "Remove the AI").click()
    expect(page.locator(".seat.open")).to_have_count(2)


def test_players_with_one_long_name_are_told_apart_and_fit_a_phone(open_page, visit):
    name = "W" * 20
    first, second = pages_for(
        open_page, visit, (name, name), NARROW, variant="big", clock={"seconds": 600}
    )
    expect(second.locator("#headline")).to_have_text(f"{name} (Blue) to move")
    expect(second.locator("#headline [translate=no]")).to_have_text(name)
    button(second, "Say").click()
    button(second, "Good luck").click()
    bubble = first.locator(".bubble").bounding_box()
    assert 0 <= bubble["x"] < bubble["x"] + bubble["width"] <= 320
    button(first, "Abort").click()
    double_tap(button(first, "Rematch"))
    button(second, "Rematch").click()
    draw(second, 0, 1)
    draw(first, 2, 3)
    button(first, "Resign").click()
    first.get_by_role("dialog").get_by_role("button", name="Resign").click()
    for score in first.locator("#result-score b").all():
        expect(score).to_be_in_viewport(ratio=1)
    expect(first.locator("#result-score b")).to_have_text(["0", "1"])
    assert_fits_width(first)

    for page in (first, second):
        button(page, "Rematch").click()
    expect(first.locator(FIGURES)).to_have_text(["153 safe", "0 wins", "153 safe", "1 win"])
    assert first.locator(FIGURES).evaluate_all(CUT_OFF) == []


def test_a_held_dot_a_pause_and_a_report(open_page, visit, server):
    host, guest = visit(), visit()
    own, other = friend_game(host, guest, variant="shared-colours")
    page = open_page(f"/g/{own.state['id']}", PHONE, client=guest)
    own.send("pick", dot=0)
    expect(page.locator(".held-elsewhere")).to_have_text("A")
    expect(page.locator(".board")).to_have_attribute("style", re.compile("--pencil"))

    own.move(0, 1, 0)
    pause = "UPDATE game_game SET is_paused = %s, revision = revision + 1 WHERE id = %s"
    server.sql(pause, True, other.state["id"])
    expect(page.locator(".board")).to_have_css("opacity", "0.35")
    page.keyboard.type("cd")
    expect(ink(page)).to_have_count(1)

    (before,) = server.sql("SELECT count(*) FROM game_report")
    report = page.get_by_role("button", name="Report")
    report.evaluate("(button) => { button.click(); button.click(); }")
    page.get_by_role("dialog").get_by_role("button", name="Cancel").tap()
    expect(page.locator("#report-title")).to_have_count(0)
    report.tap()
    page.get_by_role("button", name="Offensive name").tap()
    wait_until(lambda: server.sql("SELECT count(*) FROM game_report") == [(before[0] + 1,)])
