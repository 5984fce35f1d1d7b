import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits_width, draw
from tests.support.playing import CLOSING, button, ink, spoken


def test_from_the_form_to_a_hint_and_an_undo(open_page):
    page = open_page("/practice", PHONE)
    for choice in ("Second", "Hard"):
        page.get_by_role("radio", name=choice).first.check()
    button(page, "Start the game").click()
    expect(spoken(page)).to_contain_text("The AI joined")
    expect(page.locator("#detail")).to_contain_text("Win without Hint or Undo")
    follow_hint(page)
    expect(ink(page)).to_have_count(3)
    expect(page.locator("#detail")).to_contain_text("Tap two dots")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#moves li")).to_have_count(1)
    expect(page.locator("#detail")).to_contain_text("Tap two dots")


def follow_hint(page):
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("dialog").get_by_role("button", name="Hint").click()
    expect(page.locator("#detail")).to_contain_text("it wins with best play")
    _, a, _, b, *_ = page.locator("#detail").inner_text().split()
    draw(page, ord(a) - 65, ord(b[0]) - 65)


@pytest.mark.parametrize(
    ("device", "theme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
def test_the_pages_around_the_game_are_accessible(open_page, visit, device, theme):
    player = visit()
    player.end_streak(1)
    player.create("friend")
    page = open_page(
        None, device, client=player, color_scheme=theme, expected_errors=["status of 404"]
    )
    for path in ("/friend", "/practice", "/pass-and-play", "/games", "/nowhere"):
        page.goto(path)
        assert_accessible(page)
        assert_fits_width(page)


def test_play_again_keeps_a_preset_position_and_the_focus(open_page, visit):
    player = visit()
    state = player.create("practice", moves=CLOSING[:-1], seat=0)
    page = open_page(f"/g/{state['id']}", client=player)
    first = page.url
    expect(page.locator("#moves li").first).to_contain_text("A and B start joined in Orange.")
    draw(page, *CLOSING[-1])
    button(page, "Play again").press("Enter")
    expect(spoken(page)).to_contain_text("A new game begins.")
    expect(page.locator("#moves [translate=no]")).to_have_text(["AB", "DE", "BC", "EF"])
    expect(page.locator(".dot:focus")).to_have_count(1)
    assert page.url != first
