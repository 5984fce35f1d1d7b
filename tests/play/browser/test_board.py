import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PHONE,
    assert_accessible,
    centre,
    dot,
    double_tap,
    draw,
)
from tests.support.client import friend_game
from tests.support.playing import (
    CLOSING,
    button,
    by_click,
    by_enter,
    by_letters,
    by_mouse_drag,
    by_pen,
    by_tap,
    by_touch_drag,
    ink,
    played,
    spoken,
    touch_path,
)

HELD = ".dot.held"


@pytest.fixture
def board_with(open_page, visit):
    """A pass-and-play page on which these lines are drawn already."""

    def open_board(*moves, variant="classic", **options):
        player = visit()
        state = played(player, *moves, mode="local", variant=variant)
        return open_page(f"/g/{state['id']}", client=player, **options)

    return open_board


@pytest.mark.parametrize(
    ("device", "ways"),
    [(PHONE, [by_tap, by_touch_drag]), (DESKTOP, [by_mouse_drag, by_pen, by_letters, by_enter])],
    ids=["phone", "desktop"],
)
def test_a_whole_game_in_each_way_to_draw(open_page, visit, device, ways):
    player = visit()
    player.post("/api/me")
    page = open_page(None, device, client=player)
    for way in ways:
        page.goto(f"/g/{player.create('local')['id']}")
        for count, line in enumerate(CLOSING):
            expect(ink(page)).to_have_count(count)
            page.locator(".board.active").wait_for()
            way(page, *line)
        expect(page.locator(".dot.losing")).to_have_text(["A", "B", "C"])


def test_every_way_to_let_go_or_to_think_again(board_with):
    page = board_with()
    by_click(page, 0, 0)
    expect(page.locator(HELD)).to_have_count(0)
    page.keyboard.press("b")
    expect(page.locator(HELD)).to_have_text("B")
    page.keyboard.press("Escape")
    expect(page.locator(HELD)).to_have_count(0)

    (x, top), (_, bottom) = centre(page, 0), centre(page, 3)
    page.mouse.move(x, top)
    page.mouse.down()
    page.mouse.move(x + 15, bottom - 20, steps=3)
    expect(page.locator(".preview.snapped")).to_be_attached()
    page.mouse.move(x, (top + bottom) / 2)
    expect(page.locator(".preview:not(.snapped)")).to_have_attribute("d", re.compile("L"))
    page.mouse.up()
    expect(page.locator(HELD)).to_have_count(0)
    expect(ink(page)).to_have_count(0)

    dot(page, 0).click()
    by_mouse_drag(page, 2, 4)
    expect(spoken(page)).to_contain_text("Orange joined C and E.")
    draw(page, 4, 2)
    expect(page.locator("#detail")).to_contain_text("C and E are joined already")
    expect(ink(page)).to_have_count(1)


def test_danger_is_marked_and_spoken_but_may_be_drawn(board_with):
    page = board_with((0, 1), (3, 4), (1, 2), (4, 5))
    dot(page, 0).click()
    expect(page.locator(".dot.danger")).to_have_text(["C"])
    expect(dot(page, 2)).to_have_accessible_name("Dot C, danger: the line from A loses")
    expect(spoken(page)).to_contain_text("Safe to join: D, E, F. Danger: joining it to C loses.")
    assert_accessible(page)
    dot(page, 2).click()
    expect(page.locator(".dot.losing")).to_have_text(["A", "B", "C"])
    expect(page.locator("#result-title")).to_have_text("Blue wins")
    expect(spoken(page)).to_contain_text("Orange closed the triangle A–B–C.")


def test_a_touch_beside_an_outer_dot_draws_and_does_not_scroll(board_with):
    page = board_with(device={**PHONE, "viewport": {"width": 360, "height": 420}})
    assert page.evaluate("document.documentElement.scrollHeight > innerHeight")
    x, y = centre(page, 3)
    touch_path(page, (x + 30, y), centre(page, 0))
    expect(ink(page)).to_have_count(1)
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("variant", ["classic", "three-players", "shared-colours", "big"])
def test_a_phone_shows_the_game_whole_with_large_touch_areas(board_with, variant):
    page = board_with(variant=variant, device=PHONE)
    box = page.locator(".board").bounding_box()
    assert min(dot(page, 0).bounding_box()[side] for side in ("width", "height")) >= 48
    dot(page, 0).tap()
    dot(page, 1).tap()
    expect(ink(page)).to_have_count(1)
    size = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert size == [360, 640]
    assert page.locator(".board").bounding_box() == box
    assert_accessible(page)


def test_settings_last_and_confirming_guards_a_slip(board_with):
    page = board_with()
    page.get_by_role("button", name="Menu and settings").click()
    page.get_by_label("Pencil guides").uncheck()
    page.get_by_label("Confirm each move").check()
    page.get_by_label("Dark").check()
    assert_accessible(page)
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".guide").first).to_have_css("stroke-opacity", "0")

    by_letters(page, 0, 1)
    expect(page.locator("#headline")).to_have_text("Join A and B?")
    page.keyboard.press("Escape")
    by_letters(page, 0, 2)
    expect(ink(page)).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#moves li")).to_have_text(["ACOrange joined A and C."])
    expect(page.locator(".dot:focus")).to_have_count(1)


def test_muting_stops_the_sounds(board_with):
    page = board_with()
    page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.stop = () => notes++; }")
    draw(page, 0, 1)
    assert page.evaluate("notes") == 1
    page.get_by_role("button", name="Menu and settings").click()
    page.get_by_label("Sounds").uncheck()
    page.keyboard.press("Escape")
    draw(page, 2, 3)
    expect(ink(page)).to_have_count(2)
    assert page.evaluate("notes") == 1


def test_shared_colours_are_chosen_by_key_or_tap_and_set_the_danger(board_with):
    page = board_with((0, 1, 2), (1, 2, 2), variant="shared-colours")
    page.keyboard.press("a")
    expect(page.locator(".dot.danger")).to_have_count(0)
    page.keyboard.press("3")
    expect(page.locator(".dot.danger")).to_have_text(["C"])
    page.get_by_role("radio", name="Blue").check()
    page.keyboard.press("c")
    expect(spoken(page)).to_contain_text("Player 1 joined A and C in Blue.")


def test_the_big_board_counts_and_shows_safe_lines_and_flashes_six(board_with):
    mine = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3)]
    page = board_with(
        *[move for n, line in enumerate(mine) for move in (line, (n + 6, 17))], variant="big"
    )
    expect(page.locator(".seat-detail")).to_have_text(["142 safe", "143 safe"])
    page.get_by_role("button", name="Safe lines").click()
    expect(page.locator(".safe-only .guide.safe")).to_have_count(142)
    draw(page, 2, 3)
    expect(page.locator(".halo.losing")).to_have_count(6)
    expect(page.locator(".dot.losing")).to_have_count(4)


def test_a_finished_game_replays_line_by_line(board_with):
    page = board_with(*CLOSING, device=PHONE)
    page.get_by_role("button", name="Go to the start").click()
    expect(ink(page)).to_have_count(0)
    page.get_by_role("button", name="Next line").click()
    page.keyboard.press("ArrowRight")
    expect(ink(page)).to_have_count(2)
    expect(page.locator("#detail")).to_have_text("Blue joined D and E.")
    page.keyboard.press("End")
    expect(page.locator(".dot.losing")).to_have_count(3)
    page.get_by_role("button", name="Result").click()
    assert_accessible(page)
    board = page.locator(".board").bounding_box()
    assert board["y"] + board["height"] <= page.locator("#result").bounding_box()["y"] + 1
    page.get_by_role("button", name="Take it back").click()
    expect(ink(page)).to_have_count(4)
    expect(page.locator("#result")).to_be_hidden()
    expect(spoken(page)).to_contain_text("The last turn was taken back.")


def test_a_wide_screen_captions_the_replay_and_its_buttons_stay_put(board_with):
    page = board_with(*CLOSING)
    expect(page.locator("#result")).to_be_visible()
    back = button(page, "Previous line")
    place = back.bounding_box()
    back.click()
    expect(page.get_by_text("Line 4 of 5", exact=True)).to_be_visible()
    assert back.bounding_box() == place


def test_the_card_does_not_open_over_replay_buttons_that_are_in_use(board_with):
    page = board_with(*CLOSING[:-1], device=PHONE)
    page.locator(".board.active").wait_for()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    by_letters(page, *CLOSING[-1])
    button(page, "Previous line").press("Enter")
    page.clock.run_for(5_000)
    page.clock.resume()
    button(page, "Previous line").click()
    expect(page.locator("#headline")).to_have_text("Line 3 of 5")
    expect(page.locator("#result")).to_be_hidden()


def test_keys_go_by_place_without_latin_letters_and_rest_under_the_menu(board_with):
    page = board_with()
    page.get_by_role("button", name="Menu and settings").click()
    by_letters(page, 4, 5)
    page.keyboard.press("Escape")
    keyboard = page.context.new_cdp_session(page)
    russian, french = [("ф", "KeyA"), ("и", "KeyB")], [("a", "KeyQ"), ("c", "KeyC")]
    for key, code in russian + french:
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    expect(page.locator("#moves [translate=no]")).to_have_text(["AB", "AC"])
    expect(page.locator(".dot [translate=no]")).to_have_count(6)


def test_the_fullest_tool_row_fits_small_screens_and_large_text(open_page, visit):
    host = visit()
    own, _ = friend_game(host, visit(), variant="big", clock={"seconds": 600})
    page = open_page(f"/g/{own.state['id']}", PHONE, client=host)
    expect(page.locator("#tools :is(a, button):visible")).to_have_count(4)
    for width, height, text in ((320, 568, 16), (640, 360, 16), (360, 640, 32)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(size) => { document.documentElement.style.fontSize = `${size}px` }", text)
        for tool in page.locator("#tools :is(a, button):visible, .seat").all():
            box = tool.bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= width


def test_fifty_boards_and_a_table_leave_nothing_behind_when_destroyed(board_with):
    page = board_with()
    page.evaluate("""async () => {
      const entry = document.querySelector("script[src$='/pages/game.js']").src;
      const { createBoard } = await import(new URL("../board/board.js", entry));
      window.table = (await import(entry)).table;
      window.picks = [];
      window.boards = Array.from({ length: 50 }, (_, number) => {
        const element = document.body.appendChild(document.createElement("div"));
        const input = number < 2 ? { onDraw() {} } : {};
        const board = createBoard(element, { dots: 6, ...input, onPick: () => picks.push(number) });
        board.show({ lines: [], active: true });
        return board;
      });
      boards[0].destroy();
    }""")
    page.keyboard.press("a")
    assert page.evaluate("picks") == [1]

    page.evaluate("table.destroy(), boards.forEach((board) => board.destroy())")
    expect(page.locator(".dot")).to_have_count(0)
    devtools = page.context.new_cdp_session(page)
    document = devtools.send("Runtime.evaluate", {"expression": "document"})["result"]
    found = devtools.send("DOMDebugger.getEventListeners", {"objectId": document["objectId"]})
    assert "keydown" not in [listener["type"] for listener in found["listeners"]]


def test_a_second_tap_on_confirm_undoes_nothing(board_with):
    page = board_with((0, 1), device=PHONE)
    page.evaluate("localStorage.settings = JSON.stringify({ confirm: true })")
    page.reload()
    draw(page, 2, 3)
    page.evaluate("""() => {
      window.pressed = [];
      tools.addEventListener("click", ({ target }) =>
        pressed.push(target.closest("[data-tool]")?.dataset.tool));
    }""")
    double_tap(button(page, "Confirm"))
    expect(button(page, "Undo")).to_be_visible()
    assert page.evaluate("pressed.filter(Boolean)") == ["confirm"]
    expect(ink(page)).to_have_count(2)
