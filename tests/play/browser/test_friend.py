import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, dot, draw
from tests.support.playing import ink
from tests.support.services import wait_until


def pages_for(open_page, visit, **options):
    """The pages of both players of a friend game that has started; the first is to move."""
    host, guest = visit(), visit()
    game_id = host.create("friend", seat=0, **options)["id"]
    guest.join(game_id)
    return [open_page(f"/g/{game_id}", PHONE, client=each) for each in (host, guest)]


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
    game_id = first.url.rpartition("/")[2]
    age = "UPDATE game_attendance SET changed_at = changed_at - 57000 WHERE game = %s RETURNING 1"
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
