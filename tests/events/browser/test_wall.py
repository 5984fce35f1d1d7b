"""The teacher's screen on a projector, with a whole class on it."""

from playwright.sync_api import expect

from tests.events.browser.test_lesson import press
from tests.support.browser import PHONE

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def assert_all_in_view(items, count):
    expect(items).to_have_count(count)
    expect(items.last).to_be_in_viewport(ratio=0.99)


def smallest_text(items):
    """In pixels."""
    sizes = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    return min(items.evaluate_all(sizes))


def test_the_teacher_sees_thirty_pupils_and_rules_on_a_projected_game(open_page, visit):
    teacher = visit()
    code = teacher.post("/api/events", {"kind": "class", "ai": False}).json()["code"]
    route, pupils = f"/api/events/{code}", [visit() for _ in range(30)]
    for number, pupil in enumerate(pupils):
        assert pupil.post(f"{route}/join", {"name": f"Harriet {number}"}).ok
    teacher.post(f"{route}/control", {"do": "set", "locked": True})
    wall = open_page(f"/j/{code}/wall", PROJECTOR, client=teacher)
    expect(wall.get_by_role("navigation")).to_have_count(0)
    assert_all_in_view(wall.locator("#chips li"), 30)

    asker = open_page(f"/j/{code}", PHONE)
    expect(asker.get_by_text("The door is locked")).to_be_visible()
    expect(asker.get_by_label("Your first name")).to_be_hidden()

    press(wall, "Start")
    for pupil in pupils:
        pupil.get(route)
    expect(wall.locator(".game-card")).to_have_count(15)
    press(wall, "Pause")
    assert_all_in_view(wall.locator(".game-card"), 15)
    assert_all_in_view(wall.locator("#standings tbody tr"), 30)
    assert smallest_text(wall.locator("#standings bdi")) >= 20
    wall.locator(".game-card button").first.click()

    press(asker, "I joined before, on another device")
    asker.keyboard.type("Harriet 7\n")
    wall.get_by_role("button", name="Let them in").click(trial=True)
    press(asker, "Cancel my request")
    expect(wall.locator("#requests li")).to_have_count(0)

    press(wall, "End this game"), press(wall, "Keep playing")
    assert all(each["game"] for each in teacher.get(route).json()["members"])
    press(wall, "End this game"), press(wall, "End it")
    expect(wall.locator("#spotlight-title")).to_have_text("Game over")
