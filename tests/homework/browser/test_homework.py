"""From setting homework to projecting the answers, in a real browser."""

import secrets

from playwright.sync_api import expect

from game.sim.puzzles import run_puzzle
from tests.learn.support import won_from
from tests.support.browser import PHONE, assert_accessible, assert_fits_width
from tests.support.client import sign_up


def test_homework_goes_from_a_teacher_to_a_pupil_and_back(open_page, visit):
    teacher, pupil = sign_up(visit(), f"Teacher {secrets.randbelow(10**6)}"), visit()
    group = teacher.post("/api/groups", {"name": "7B", "pupils": "Ada\nBo"}).json()
    assert pupil.post("/api/cards", {"card": group["pupils"][0]["card"]}).ok

    desk = open_page(f"/class/{group['id']}/homework", client=teacher)
    desk.locator("[name=kind][value=puzzles]").check()
    desk.get_by_label("How many").fill("1")
    desk.get_by_label("Grade").select_option("hard")
    desk.get_by_role("button", name="Set it").dblclick()
    expect(desk.locator(".list > li")).to_have_count(1)
    desk.locator("[name=kind][value=question]").check()
    desk.get_by_label("Your question").fill("Why no draw?")
    desk.get_by_role("button", name="Set it").press("Enter")
    expect(desk.locator(".list > li")).to_have_count(2)

    tablet = open_page("/", PHONE, client=pupil)
    notice = tablet.locator("#turn-notice")
    expect(notice).to_contain_text("You have homework")
    notice.locator("a").click()
    tablet.get_by_role("link", name="Solve 1 hard puzzle").click()
    expect(tablet.locator("[name=grade][value=hard]")).to_be_checked()
    solution = won_from(run_puzzle("hard", 1).position)
    assert pupil.post("/api/progress/run", {"grade": "hard", "number": 1, "solution": solution}).ok
    expect(notice).to_contain_text("Task finished!")
    tablet.goto("/homework")
    tablet.get_by_role("link", name="Why no draw?").click()
    tablet.get_by_label("Your answer").fill("Three of five lines share a colour.")
    tablet.get_by_role("button", name="Hand it in").click()
    expect(tablet.locator("#saved")).to_contain_text("Handed in")
    assert_fits_width(tablet)
    assert_accessible(tablet)

    desk.get_by_role("link", name="Who understood").click()
    expect(desk.get_by_role("row", name="Ada").locator(".done")).to_have_count(2)
    assert_accessible(desk)
    desk.get_by_role("link", name="Why no draw?").click()
    desk.get_by_role("button", name="Project without names").click()
    expect(desk.locator(".wall-answers")).to_have_text("Three of five lines share a colour.")
    assert "Ada" not in desk.content()
