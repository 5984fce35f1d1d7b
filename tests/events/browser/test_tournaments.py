"""A tournament of each format, played to its end in browsers, and a class's final."""

import re

from playwright.sync_api import expect

from tests.events.browser.test_lesson import press
from tests.events.browser.test_wall import PROJECTOR, assert_all_in_view, smallest_text
from tests.support.browser import PHONE, assert_accessible, assert_fits_width, draw
from tests.support.browser_printing import words_on_one_page
from tests.support.playing import CLOSING
from tests.support.services import wait_until


class Field:
    """An event's people as protocol clients, any of whom can also open a browser."""

    def __init__(self, visit, host, code, names):
        self.host, self.route = host, f"/api/events/{code}"
        self.clients = {name: visit() for name in names}
        for name, client in self.clients.items():
            assert client.post(f"{self.route}/join", {"name": name}).ok

    def state(self):
        return self.host.get(self.route).json()

    def control(self, do, **details):
        answer = self.host.post(f"{self.route}/control", {"do": do, **details})
        assert answer.ok, answer.text

    def game_of(self, name):
        return wait_until(lambda: self.clients[name].get(self.route).json()["you"]["game"], 60)

    def lose(self, *names):
        for name in names:
            path = f"/api/games/{self.game_of(name)}/messages"
            assert self.clients[name].post(path, {"type": "resign"}).ok


def hold(open_page, visit, format, clock):
    host = visit()
    assert host.post("/api/me").ok
    wall = open_page("/arena", PROJECTOR, client=host)
    wall.get_by_role("radio", name=format).check()
    expect(wall.get_by_label("Length in minutes")).to_be_hidden()
    wall.get_by_label("Title").fill("Winter cup")
    wall.get_by_label("In my order").check()
    wall.get_by_label("Clock").select_option(label=clock)
    assert_accessible(wall)
    press(wall, "Get a code")
    expect(wall.locator("#rules")).to_contain_text("If it is level")
    return host, wall, wall.locator("#code").text_content()


def card(page, first, second):
    return page.get_by_role("button", name=re.compile(f"^.{first}. against .{second}.\\."))


def play_out(field, pages):
    """Whoever starts closes a triangle. `pages` has both players' browsers, by name."""
    game = field.game_of(next(iter(pages)))
    in_order = [pages[seat["name"]] for seat in field.host.state(game)["seats"]]
    for page in in_order:
        expect(page).to_have_url(re.compile(game))
    for ply, line in enumerate(CLOSING):
        expect(in_order[ply % 2].locator("#moves .stroke")).to_have_count(ply)
        draw(in_order[ply % 2], *line)
    wait_until(lambda: field.host.state(game)["result"])


def test_a_knock_out_from_the_form_to_its_record(open_page, visit):
    host, wall, code = hold(open_page, visit, "Knock-out", "10 + 5")
    field = Field(visit, host, code, ["Bo", "Ada", "<b>Cy"])
    ada, bo = (open_page(f"/j/{code}", PHONE, client=field.clients[name]) for name in ("Ada", "Bo"))
    expect(ada.get_by_text("the higher seed chooses who starts")).to_be_visible()
    press(wall, "Seeds")
    wall.get_by_role("button", name=re.compile("Move .Ada. up")).click()
    assert_accessible(wall)
    press(wall, "Save")
    expect(wall.locator("#seeds-dialog")).to_be_hidden()

    press(wall, "Start")
    expect(ada.locator("#headline")).to_have_text(re.compile("Next you play .Bo. or .<b>Cy."))
    # Paused, so that nobody's time to turn up runs out during the checks.
    field.game_of("Bo")
    press(wall, "Pause")
    for page in (wall, ada):
        assert_accessible(page), assert_fits_width(page)
    card(ada, "Bo", "<b>Cy").click()
    ada.get_by_role("link", name="Game 1").click()
    ada.wait_for_url(f"**/g/{field.game_of('Bo')}")
    expect(ada.locator("#to-chart")).to_be_visible()
    field.control("resume")
    field.lose("<b>Cy", "<b>Cy")
    expect(card(wall, "Bo", "<b>Cy")).to_have_accessible_name(re.compile("Bo. won by .2. to .0"))
    field.control("next", round=2)

    # Both are taken to the final, she from the game that she was watching.
    pages = {"Ada": ada, "Bo": bo}
    play_out(field, pages), play_out(field, pages)
    field.lose("Ada")
    expect(ada).to_have_url(re.compile(field.game_of("Ada")))
    field.lose("Bo")
    # A pause stops her time to choose, after which she would go second.
    field.control("pause")
    press(ada, "I start")
    expect(ada.locator("#decider")).to_be_hidden()
    field.control("resume")
    assert field.host.state(field.game_of("Ada"))["seats"][0]["name"] == "Ada"
    play_out(field, pages)

    expect(wall.locator("#round-title")).to_have_text("Bo wins!")
    expect(wall.locator(".champion")).to_have_text("Bo")
    expect(bo.locator("#standing")).to_have_text("You won!")
    ada.get_by_role("link", name="Back to").click()
    expect(ada).to_have_url(re.compile("/results$"))
    card(ada, "Ada", "Bo").click()
    expect(ada.locator("#pairing-games a")).to_have_count(5)
    expect(ada.locator("#pairing-games li").first.locator(".stroke")).to_have_count(5)
    expect(ada.get_by_text("Correct the result")).to_have_count(0)
    assert_accessible(ada), assert_fits_width(ada)


def enter_result(wall, first, second, points):
    card(wall, f"(?:{first}|{second})", f"(?:{first}|{second})").click()
    wall.locator("#result-summary").click()
    wall.get_by_role("combobox", name=first).select_option(label=points)
    press(wall, "Save the result")
    expect(wall.locator("#pairing-dialog")).to_be_hidden()


def test_all_play_all_over_days_with_results_from_paper(open_page, visit):
    host, wall, code = hold(open_page, visit, "All play all", "3 days a turn")
    field = Field(visit, host, code, ["Ada", "Bo", "Cy", "Di"])
    ada, di = (open_page(f"/j/{code}", PHONE, client=field.clients[name]) for name in ("Ada", "Di"))
    press(wall, "Start")
    expect(ada.locator("#headline")).to_have_text(re.compile("You are playing .Di."))
    for page in (ada, di):
        page.get_by_role("link", name="Open your game").click()
    play_out(field, {"Ada": ada, "Di": di}), play_out(field, {"Ada": ada, "Di": di})
    ada.get_by_role("link", name="Back to").click()
    expect(ada.locator("#headline")).to_have_text(re.compile("Next you play .Cy."))
    assert_accessible(ada), assert_fits_width(ada)

    # Paused, so that only her press begins a round.
    press(wall, "Pause")
    enter_result(wall, "Bo", "Cy", "1½")
    expect(ada.locator(".crosstable .total.points")).to_have_text(["1½", "1", "1", "½"])
    expect(ada.locator(".crosstable td.place")).to_have_text(["1", "2", "2", "4"])
    expect(ada.get_by_text("Entered or replayed by the host")).to_be_visible()
    wall.locator(".crosstable [tabindex='0']").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        wall.keyboard.press(key)
    expect(wall.locator("#pairing-standing")).to_contain_text("Bo won by 1½ to ½")
    wall.get_by_text("Correct the result").click()
    assert_accessible(wall)
    wall.keyboard.press("Escape")

    press(wall, "Start the next round")
    enter_result(wall, "Ada", "Cy", "2")
    di.goto(f"/j/{code}")
    di.get_by_text("Withdraw from the tournament").click()
    press(di, "Withdraw")
    expect(di.locator("#headline")).to_have_text("You have withdrawn")
    press(wall, "Start the next round"), press(wall, "Resume")
    field.lose("Ada", "Bo")

    expect(wall.locator("#round-title")).to_have_text("Bo wins!")
    expect(ada.locator("#detail")).to_have_text("You finished in place 2.")
    words = set(words_on_one_page(wall.pdf(format="A4")))
    assert words >= {"Winter", "Ada", "Di", "Forfeited"} and not words & {"Options", "Results"}


def test_the_largest_charts_fit_a_projector_and_a_phone_in_arabic(open_page, visit):
    for format, size, names in (("all-play-all", 20, "tbody bdi"), ("knock-out", 32, ".shown bdi")):
        host = visit()
        body = {"kind": "tournament", "format": format, "seeding": "host", "clock": {"days": 3}}
        code = host.post("/api/events", body).json()["code"]
        field = Field(visit, host, code, [f"Harriet {number}" for number in range(1, size + 1)])
        field.control("start")
        wall = open_page(f"/j/{code}/wall", PROJECTOR, client=host)
        shown = wall.locator(f"#chart {names}").filter(has_text="Harriet")
        assert_all_in_view(shown, 20 if format == "all-play-all" else 16)
        assert smallest_text(shown) >= 18
        phone = open_page(f"/j/{code}", PHONE, client=field.clients["Harriet 2"], locale="ar")
        own = phone.locator("#chart .own bdi").first
        own.scroll_into_view_if_needed()
        expect(own).to_be_in_viewport(ratio=0.99)
        assert_fits_width(phone), assert_fits_width(wall)
    press(wall, "The last eight")
    expect(wall.locator(".shown .champion")).to_be_in_viewport()


def test_a_host_replays_a_pairing_and_is_told_when_it_is_too_late(open_page, visit):
    host = visit()
    body = {"kind": "tournament", "format": "knock-out", "seeding": "host", "clock": {"days": 3}}
    code = host.post("/api/events", body).json()["code"]
    field = Field(visit, host, code, ["Ada", "Bo", "Cy"])
    field.control("start")
    field.lose("Cy", "Cy")
    wall = open_page(f"/j/{code}/wall", PHONE, client=host, expected_errors=["status of 403"])
    press(wall, "Pause")
    card(wall, "Bo", "Cy").click()
    wall.get_by_text("Have it played again").click()
    press(wall, "Start it again")
    expect(wall.locator("#pairing-dialog")).to_be_hidden()
    enter_result(wall, "Cy", "Bo", "2")
    field.control("next", round=2)
    enter_result(wall, "Cy", "Ada", "2")
    expect(wall.locator(".champion")).to_have_text("Cy")

    wall.get_by_role("link", name="Results").click()
    card(wall, "Bo", "Cy").click()
    expect(wall.locator("#pairing-games strong").first).to_have_text("It counts for nobody.")
    wall.get_by_text("Correct the result").click()
    wall.get_by_role("combobox", name="Bo").select_option(label="1")
    wall.get_by_label("Who goes through").select_option(label="Bo")
    press(wall, "Save the result")
    expect(wall.locator("#pairing-problem")).to_have_text("A later round depends on that result.")
    expect(wall.locator("#pairing-problem")).to_be_in_viewport()


def test_one_press_takes_a_class_to_its_final(open_page, visit):
    teacher = visit()
    code = teacher.post("/api/events", {"kind": "class", "ai": False}).json()["code"]
    field = Field(visit, teacher, code, ["Ada", "Bo"])
    field.control("start")
    field.clients["Ada"].get(field.route)
    field.lose("Bo")
    latecomer = Field(visit, teacher, code, ["Cy"]).clients["Cy"]
    ada, cy = (
        open_page(f"/j/{code}", PHONE, client=client)
        for client in (field.clients["Ada"], latecomer)
    )
    wall = open_page(f"/j/{code}/wall", PROJECTOR, client=teacher)

    press(wall, "Hold a final of the top 4")
    expect(wall.locator("#rules")).to_be_visible()
    expect(wall.locator("#door")).to_be_hidden()
    expect(cy.locator("#headline")).to_have_text("You are watching")
    expect(ada.locator("#headline")).to_contain_text("You’re in")
    field.route = f"/api/events/{field.state()['final']}"
    press(wall, "Start")
    expect(ada).to_have_url(re.compile(field.game_of("Ada")))
    field.lose("Bo", "Bo")
    expect(cy.locator(".champion")).to_have_text("Ada")

    wall.get_by_role("link", name="Back to the class").click()
    press(wall, "Resume")
    expect(cy).to_have_url(re.compile(f"/j/{code}$"))
