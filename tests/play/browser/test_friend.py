import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits_width, dot, double_tap, draw
from tests.support.playing import button, ink, pages_for, spoken
from tests.support.services import wait_until


def test_from_the_link_to_a_rematch_with_a_spectator(open_page):
    host = open_page("/friend", PHONE)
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
    expect(guest.locator("#join-terms")).to_have_text(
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
    guest.get_by_role("button", name="Say").click()
    guest.get_by_role("button", name="Good luck").click()
    expect(watcher.locator("#announcer")).to_contain_text("Good luck")
    assert_accessible(guest)

    for page, line in ((guest, (3, 4)), (host, (1, 2)), (guest, (4, 5)), (host, (0, 2))):
        draw(page, *line)
    for page, title in ((host, "You lose"), (guest, "You win!"), (watcher, "Émile wins")):
        expect(page.locator("#result-title")).to_have_text(title)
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
    page.get_by_role("button", name="Get the link").click()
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


def test_clocks_ignore_the_devices_date_and_the_flag_falls(open_page, visit):
    first, second = pages_for(open_page, visit, clock={"seconds": 5})
    first.add_init_script("const now = Date.now; Date.now = () => now() + 3 * 3600 * 1000;")
    first.reload()
    draw(first, 0, 1)
    draw(second, 2, 3)
    expect(first.locator(".clock.low")).to_have_text(re.compile(r"^[1-4]\.\d$"))
    expect(first.locator("#result-reason")).to_have_text("You ran out of time.")
    expect(first.locator(".clock:visible")).to_have_text(["0.0", "5.0"])


def test_an_absence_counts_down_to_a_claim(open_page, visit, server):
    first, second = pages_for(open_page, visit)
    draw(first, 0, 1)
    draw(second, 2, 3)
    expect(ink(first)).to_have_count(2)
    second.close()
    expect(first.locator("#detail")).to_contain_text("is away. You can end the game in")
    draw(first, 0, 1)
    expect(first.locator("#detail")).to_contain_text("joined already")
    expect(first.locator("#detail")).to_contain_text("is away. You can end the game in")
    game_id = first.url.rpartition("/")[2]
    age = "UPDATE game_attendance SET changed_at = changed_at - 57000 WHERE room = %s RETURNING 1"
    wait_until(lambda: server.sql(age, game_id))
    first.reload()
    first.get_by_role("button", name="Claim the win").click()
    expect(first.locator("#result-title")).to_have_text("You win!")


def test_phrases_can_be_muted(open_page, visit):
    first, second = pages_for(open_page, visit)
    first.get_by_role("button", name="Menu and settings").click()
    first.get_by_label("Show phrases").uncheck()
    first.keyboard.press("Escape")
    second.get_by_role("button", name="Say").click()
    second.get_by_role("button", name="Hello!").click()
    expect(second.locator("#announcer")).to_contain_text("Hello!")
    second.get_by_role("button", name="Abort").click()
    expect(first.locator("#announcer")).to_contain_text("Game called off")
    expect(first.locator("#announcer")).not_to_contain_text("Hello!")


def test_an_opponent_is_reported_in_two_taps(open_page, visit, server):
    first, _ = pages_for(open_page, visit)
    (before,) = server.sql("SELECT count(*) FROM game_report")
    first.get_by_role("button", name="Report").tap()
    first.get_by_role("button", name="Offensive name").tap()
    wait_until(lambda: server.sql("SELECT count(*) FROM game_report") == [(before[0] + 1,)])


def test_report_pressed_twice_opens_one_dialog(open_page, visit):
    first, _ = pages_for(open_page, visit)
    report = first.get_by_role("button", name="Report")
    report.evaluate("(button) => { button.click(); button.click(); }")
    first.get_by_role("dialog").get_by_role("button", name="Cancel").tap()
    expect(first.locator("#report-title")).to_have_count(0)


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


def test_until_everyone_has_moved_either_player_may_call_the_game_off(open_page, visit):
    first, second = pages_for(open_page, visit, ("Ada", "Bo"), clock={"seconds": 60})
    draw(first, 0, 1)
    expect(first.locator("#detail")).to_contain_text("The clocks start once everyone has moved")
    button(first, "Abort").click()
    expect(first.locator("#result-reason")).to_contain_text("You called it off.")
    expect(second.locator("#result-reason")).to_contain_text("Ada called it off.")


def test_a_slow_game_from_the_form_has_days_on_its_clocks_and_no_claim(open_page, visit):
    host = open_page("/friend", PHONE)
    expect(host.locator("#leaving")).to_contain_text("can claim the win", use_inner_text=True)
    host.get_by_role("radio", name="3 days").check()
    expect(host.locator("#leaving")).to_have_text(
        re.compile("^Leave whenever"), use_inner_text=True
    )
    host.get_by_role("radio", name="First", exact=True).check()
    button(host, "Get the link").click()
    expect(host.locator("#invite")).to_contain_text("It works for two weeks")
    guest = open_page(host.url, PHONE)
    expect(guest.locator("#join-terms")).to_contain_text("You have 3 days for each turn")
    button(guest, "Join the game").click()
    draw(host, 0, 1)
    expect(host.locator(".clock")).to_have_text(["3 days", "2 d 23 h"])
    guest.close()
    expect(host.locator(".seat-detail.away")).to_be_visible()
    expect(host.locator("#detail")).to_contain_text("You can close this page")


def test_the_ai_is_seated_once_by_two_taps_and_can_be_removed(open_page, visit):
    host = visit()
    game_id = host.create("friend", variant="three-players", seat=0)["id"]
    page = open_page(f"/g/{game_id}", PHONE, client=host)
    button(page, "Seat the AI").click()
    expect(page.get_by_role("img", name="computer player")).to_have_count(1)
    button(page, "Remove the AI").click()
    expect(page.locator(".seat.open")).to_have_count(2)

    # The second press comes as the first is answered, which is when it would fill the last seat.
    page.evaluate("""() => {
      const seat = document.getElementById("seat-ai");
      new MutationObserver(() => seat.click()).observe(seat, { childList: true });
    }""")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    button(page, "Seat the AI").press("Enter")
    expect(button(page, "Seat a second AI")).to_be_visible()
    page.clock.resume()
    button(page, "Cancel invitation").click()
    expect(page.locator("#result-title")).to_have_text("Game called off")
    assert [seat["kind"] for seat in host.state(game_id)["seats"]] == ["human", "ai", "open"]


def test_players_with_one_long_name_are_told_apart_and_fit_a_phone(open_page, visit):
    name = "W" * 20
    first, second = pages_for(open_page, visit, (name, name))
    watcher = open_page(first.url, PHONE)
    expect(watcher.locator("#headline")).to_have_text(f"{name} (Orange) to move")
    expect(watcher.locator("#headline [translate=no]")).to_have_text(name)
    button(second, "Say").click()
    button(second, "Good luck").click()
    bubble = first.locator(".bubble").bounding_box()
    assert 0 <= bubble["x"] < bubble["x"] + bubble["width"] <= 360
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
    expect(spoken(watcher)).to_contain_text(f"{name} (Blue) resigned.")
    expect(button(watcher, "Say something")).to_be_hidden()
    assert_fits_width(first)


def test_a_held_dot_has_no_colour_while_its_colour_is_unknown(open_page, visit):
    first, second = pages_for(open_page, visit, variant="shared-colours")
    expect(second.locator(".seat-detail.online")).to_have_count(2)
    dot(first, 0).tap()
    expect(second.locator(".held-elsewhere")).to_have_text("A")
    expect(second.locator(".board")).to_have_attribute("style", re.compile("--pencil"))


def test_a_paused_game_is_dimmed_and_takes_no_move(open_page, visit, server):
    first, _ = pages_for(open_page, visit)
    pause = "UPDATE game_game SET is_paused = %s, revision = revision + 1 WHERE id = %s"
    game_id = first.url.rpartition("/")[2]
    server.sql(pause, True, game_id)
    expect(spoken(first)).to_contain_text("All games are paused.")
    expect(first.locator(".board")).to_have_css("opacity", "0.35")
    first.keyboard.type("ab")
    expect(ink(first)).to_have_count(0)
    server.sql(pause, False, game_id)
    draw(first, 0, 1)
    expect(ink(first)).to_have_count(1)
