"""A whole lesson, with a teacher and her pupils in real browsers."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.events.classroom import FIVE_DOTS
from tests.referee.matches import FIRST_PLAYER_LOSES
from tests.support.browser import PHONE, assert_accessible, assert_fits_width, draw


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_class(open_page, **options):
    teacher = open_page("/", **options)
    teacher.get_by_role("link", name="Teach", exact=True).click()
    press(teacher, "Get a code")
    expect(teacher.locator("#door")).to_be_visible()
    return teacher, teacher.locator("#code").text_content()


def at_the_door(open_page, code, name, **options):
    pupil = open_page("/join", PHONE, **options)
    pupil.get_by_label("Type the code").fill(f"{code[:3].lower()} {code[3:]}")
    press(pupil, "Next")
    pupil.get_by_label("Your first name").fill(name)
    return pupil


def joined(open_page, code, name, **options):
    pupil = at_the_door(open_page, code, name, **options)
    with pupil.expect_navigation():
        press(pupil, "Join")
    expect(pupil.locator("#headline")).to_contain_text("You’re in")
    return pupil


def in_order_of_play(pupils):
    for pupil in pupils:
        pupil.wait_for_url(re.compile("/g/"))
    first_seat = "JSON.parse(document.getElementById('page').textContent).state.your_seats[0]"
    return sorted(pupils, key=lambda pupil: pupil.evaluate(first_seat))


def test_a_lesson_from_the_code_to_the_proof(open_page):
    teacher, code = open_class(open_page)
    pupils = [joined(open_page, code, name) for name in ("Ada", "<b>Bo</b>")]
    expect(teacher.locator("#chips bdi")).to_have_text(["Ada", "<b>Bo</b>"])
    for page in (teacher, pupils[0]):
        assert_accessible(page), assert_fits_width(page)

    pupils[0].goto("/learn/no-draw#five-dots")
    press(pupils[0], "Show me a way"), press(pupils[0], "Now try six")
    press(teacher, "Lesson"), press(teacher, "The five-dot challenge")
    for pupil in pupils:
        pupil.wait_for_url("**/learn/no-draw#five-dots")
    expect(pupils[0].locator("#event-bar")).to_contain_text("Your teacher will bring you back")
    expect(pupils[0].locator("#event-bar").get_by_role("link")).to_have_count(0)
    expect(teacher.locator("#activity")).to_have_text("The five-dot challenge")
    expect(pupils[0].locator("#board-five")).to_be_visible()
    pupils[0].evaluate(
        "(detail) => document.dispatchEvent(new CustomEvent('activity-finished', {detail}))",
        FIVE_DOTS,
    )
    expect(teacher.locator("#people-title")).to_have_text("Finished: 1 of 2")
    press(teacher, "Bring everyone back")
    pupils[1].wait_for_url(f"**/j/{code}")

    press(teacher, "Start")
    expect(teacher.locator("#pause")).to_be_focused()
    first, second = in_order_of_play(pupils)
    draw(first, *FIRST_PLAYER_LOSES[0]), draw(second, *FIRST_PLAYER_LOSES[1])
    expect(teacher.locator(".game-card .diagram .stroke")).to_have_count(2)
    for pupil in pupils:
        expect(pupil.locator("#moves .stroke")).to_have_class(["stroke pen-0", "stroke pen-1"])
    assert_accessible(teacher)

    press(teacher, "Pause")
    expect(first.locator(".board.active")).to_have_count(0)
    press(teacher, "Resume")
    first.goto("/join")
    first.locator(".list a").click()

    teacher.locator(".game-card button").click()
    for pupil, line in zip((first, second, first), FIRST_PLAYER_LOSES[2:], strict=True):
        draw(pupil, *line)
    expect(teacher.locator("#spotlight-step")).to_have_text("Line 5 of 5")
    notes = teacher.locator("#spotlight .note-on-seat")
    expect(notes).to_have_text(["", "won"])
    for count, turn in ((4, ["to move", ""]), (3, ["", "to move"])):
        press(teacher, "Previous line")
        expect(teacher.locator("#spotlight .ink")).to_have_count(count)
        expect(notes).to_have_text(turn)
    teacher.keyboard.press("Escape")

    played = first.url
    first.get_by_role("link", name="Review").click()
    first.get_by_role("link", name="Back to").first.click()
    expect(first.locator("#score")).to_have_text("Won 0, lost 1")
    press(first, "Next game"), press(second, "Next game")
    # Not `wait_for_url`, which fails if the pairing cuts short the way to the waiting page.
    expect(second).to_have_url(re.compile(f"/g/(?!{played.rpartition('/')[2]})"))
    assert in_order_of_play(pupils) == [second, first]

    press(teacher, "Options")
    teacher.get_by_label("Hide names").click()
    expect(teacher.locator(".floor")).not_to_contain_text("Ada")
    teacher.keyboard.press("Escape")
    press(teacher, "End the class"), press(teacher, "End it")
    expect(teacher.locator("#closing dd")).to_have_text(["1", "0", "0 of 1"])
    assert_accessible(teacher)
    teacher.get_by_role("link", name="Prove it on a board that we played").click()
    teacher.wait_for_url(re.compile("moves=AB.DE.BC.EF.AC"))


def test_a_second_phone_takes_the_controls_and_lets_a_pupil_back_in(open_page):
    teacher, code = open_class(open_page)
    old = joined(open_page, code, "Ada")
    link = teacher.locator("#copy-link").get_attribute("data-link")
    phone = open_page(link, PHONE, expected_errors=["status of 403"])
    press(phone, "Open the controls")

    new = at_the_door(open_page, code, "ada", expected_errors=["status of 409"])
    press(new, "Join")
    expect(new.locator("#problem")).to_contain_text("Someone here has that name")
    press(new, "I joined before, on another device")
    press(phone, "Let them in")
    expect(new.locator("#headline")).to_contain_text("You’re in")
    expect(old.locator("#problem")).to_contain_text("You have no place here now")
    assert_fits_width(phone)

    phone.locator("#chips button").click()
    phone.get_by_label("Name", exact=True).fill("Ada L")
    press(phone, "Rename")
    expect(teacher.locator("#chips bdi")).to_have_text("Ada L")


def test_enter_asks_for_an_old_place_once_a_pupil_says_that_they_had_one(open_page, visit):
    teacher = visit()
    route = f"/api/events/{teacher.post('/api/events', {'kind': 'class'}).json()['code']}"
    teacher.post(f"{route}/control", {"do": "set", "gives_names": True})
    [member] = visit().post(f"{route}/join").json()["members"]
    pupil = open_page(f"/j/{route[-6:]}", PHONE)
    press(pupil, "I joined before, on another device")
    expect(pupil.get_by_text("You will be given a name.")).to_be_hidden()
    pupil.get_by_label("Your first name").fill(member["name"])
    pupil.keyboard.press("Enter")
    expect(pupil.get_by_role("heading", name="Nearly there")).to_be_visible()
    state = teacher.get(route).json()
    assert (state["count"], [each["id"] for each in state["requests"]]) == (1, [member["id"]])


def test_a_pupil_is_asked_for_a_name_once_the_site_no_longer_gives_them(open_page, visit):
    teacher = visit()
    route = f"/api/events/{teacher.post('/api/events', {'kind': 'class'}).json()['code']}"
    teacher.post(f"{route}/control", {"do": "set", "gives_names": True})
    pupil = open_page(f"/j/{route[-6:]}", PHONE, expected_errors=["status of 400"])
    teacher.post(f"{route}/control", {"do": "set", "gives_names": False})
    press(pupil, "Join")
    expect(pupil.get_by_label("Your first name")).to_be_focused()
    pupil.keyboard.type("Ada\n")
    expect(pupil.locator("#headline")).to_contain_text("Ada")


def test_a_pupil_removed_from_a_game_is_told_and_can_be_let_back_in(open_page, visit):
    teacher, rival = visit(), visit()
    route = f"/api/events/{teacher.post('/api/events', {'kind': 'class'}).json()['code']}"
    refusals = ["status of 40", "response code: 403"]
    pupil = joined(open_page, route[-6:], "Ada", expected_errors=refusals)
    ada = teacher.get(route).json()["members"][0]["id"]
    rival.post(f"{route}/join", {"name": "Bo"})
    teacher.post(f"{route}/control", {"do": "start"})
    pupil.locator(".seat-detail.online").first.wait_for()
    teacher.post(f"{route}/control", {"do": "remove", "member": ada})
    expect(pupil.locator("#problem")).to_contain_text("You have no place here now")
    teacher.post(f"{route}/control", {"do": "readmit", "member": ada})
    expect(pupil.locator("#seat")).to_be_visible()


def test_an_arena_ends_on_a_podium(open_page, visit):
    options = {"timezone_id": "America/Los_Angeles", "expected_errors": ["ERR_FAILED"]}
    host = open_page("/arena", **options)
    assert_accessible(host)
    # An evening there, which is the next day in UTC.
    day = date.today() + timedelta(days=21)
    host.get_by_label("Start (leave").fill(f"{day}T19:30")
    press(host, "Get a code")
    code = host.locator(".door .code").text_content()
    start = re.compile(rf"Starts on {day.day} {day:%b}t? {day.year}\D+19:30")
    expect(host.locator("#countdown")).to_have_text(start)
    host.goto("/arena")
    host.get_by_role("link", name=start).click()

    host.route("**/control", lambda route: route.abort(), times=1)
    press(host, "Start")
    expect(host.locator("#problem")).to_contain_text("Cannot reach the server")
    expect(host.locator("#problem")).to_be_empty()

    rival = visit()
    rival.post(f"/api/events/{code}/join", {"name": "Bo"})
    player = open_page(f"/j/{code}", PHONE)
    player.get_by_label("Your name").fill("Ada")
    press(player, "Join"), press(player, "Take a break")
    expect(player.locator("#headline")).to_have_text("Ready for a game?")
    press(host, "Start"), press(player, "Next game")
    rival.get(f"/api/events/{code}")
    player.wait_for_url(re.compile("/g/"))
    expect(player.locator("#match")).to_have_text(re.compile(r"Arena: \d+:\d\d"))
    rival.post(f"/api/games/{player.url.rpartition('/')[2]}/messages", {"type": "resign"})
    expect(player.locator("#standing")).to_have_text("You are number 1, with 2 points.")
    expect(player.locator("#seats")).not_to_contain_text("win")
    press(player, "Next game")
    press(host, "End the arena"), press(host, "End it")
    expect(player.locator("#podium li")).to_have_text(["Ada1"])
    assert_accessible(player), assert_fits_width(player)


def test_a_host_who_plays_is_taken_from_the_wall_to_her_game(open_page, visit):
    host, rival = visit(), visit()
    code = host.post("/api/events", {"kind": "arena"}).json()["code"]
    wall = open_page(f"/j/{code}/wall", client=host)
    for player, name in ((host, "Ada"), (rival, "Bo")):
        player.post(f"/api/events/{code}/join", {"name": name})
    press(wall, "Start")
    wall.wait_for_url(re.compile("/g/"))
    draw(wall, 0, 1)
    expect(wall.locator("#moves .stroke")).to_have_count(1)
