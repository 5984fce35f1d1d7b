import pytest
from playwright.sync_api import expect

from tests.support import playing
from tests.support.browser import DESKTOP, PHONE, assert_accessible, draw
from tests.support.client import best_move, worst_move
from tests.support.playing import ink, play_to_the_end, spoken


@pytest.mark.parametrize(
    ("device", "way"),
    [
        (PHONE, playing.by_tap),
        (PHONE, playing.by_touch_drag),
        (DESKTOP, playing.by_mouse_drag),
        (DESKTOP, playing.by_pen),
        (DESKTOP, playing.by_letters),
        (DESKTOP, playing.by_enter),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_whole_game(open_page, visit, device, way):
    player = visit()
    game_id = player.create("streak")["id"]
    page = open_page("/", device, client=player)
    state = play_to_the_end(page, lambda: player.state(game_id), worst_move, way)
    corners = "–".join(chr(65 + each) for each in state["result"]["dots"])
    expect(spoken(page)).to_contain_text(f"closed the triangle {corners}")


def test_a_newcomers_first_line_creates_the_game_and_a_reload_returns_to_it(open_page, server):
    page = open_page()
    assert [cookie["name"] for cookie in page.context.cookies()] == ["csrftoken"]
    draw(page, 0, 3)
    expect(ink(page)).to_have_count(2)
    expect(page.locator(".ink.pen-1.latest")).to_have_count(1)
    expect(spoken(page)).to_contain_text("You joined A and D.")
    expect(spoken(page)).to_contain_text("AI joined")
    lines = page.locator("#moves").inner_text()
    page.reload()
    expect(page.locator("#moves")).to_have_text(lines, use_inner_text=True)


def test_a_win_raises_the_streak_and_brings_the_next_game(open_page, visit):
    player = visit()
    while True:
        game_id = player.create("streak")["id"]
        page = open_page("/", client=player)
        read = lambda game_id=game_id: player.state(game_id)  # noqa: E731
        if play_to_the_end(page, read, best_move, playing.by_click)["streak"]:
            break
    expect(page.locator("#streak")).to_have_text("1")
    expect(page.locator("#best")).to_have_text("1")
    expect(page.locator("#care")).to_have_text("19% perfect moves")
    expect(page.get_by_role("link", name="Review that win")).to_be_visible()
    expect(ink(page)).to_have_count(0)
    draw(page, 1, 2)
    expect(ink(page)).to_have_count(2)


@pytest.mark.parametrize(
    ("device", "theme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"]
)
def test_resigning_offers_the_streak_until_it_is_saved(open_page, visit, device, theme):
    player = visit()
    player.build_streak(2)
    page = open_page(
        "/", device, client=player, color_scheme=theme, expected_errors=["status of 400"]
    )
    draw(page, 0, 1)
    expect(ink(page)).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.get_by_role("heading", name="A streak of 2 wins")).to_be_focused()

    page.reload()
    expect(page.locator("#rank")).to_contain_text("It would be number")
    page.get_by_role("button", name="Save streak").click()
    expect(page.locator("#save-problem")).not_to_be_empty()
    assert_accessible(page)
    page.get_by_label("Your name").press_sequentially(f"Ada {theme}")
    page.get_by_role("button", name="Save streak").click()
    expect(page.locator("#rank")).to_contain_text("Saved")
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#streak")).to_have_text("0")
    expect(ink(page)).to_have_count(0)
    page.get_by_role("link", name="Hall of Fame").first.click()
    expect(page.get_by_role("main").get_by_text(f"Ada {theme}").first).to_be_visible()
