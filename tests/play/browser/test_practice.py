import re
from random import Random

import pytest
from playwright.sync_api import expect

from game.sim.position import Position
from game.sim.variants import BIG
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits_width, draw
from tests.support.playing import CLOSING, button, ink, spoken


def start_practice(open_page, *choices):
    page = open_page("/practice", PHONE)
    for choice in choices:
        page.get_by_role("radio", name=choice).first.check()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/g/*")
    return page


def test_hints_beat_the_hard_ai_from_the_second_seat_and_undo_takes_two(open_page):
    page = start_practice(open_page, "Second", "Hard")
    for lines in range(1, 15, 2):
        expect(ink(page)).to_have_count(lines)
        if lines == 3:
            page.get_by_role("button", name="Undo").click()
            expect(ink(page)).to_have_count(1)
            follow_hint(page)
            expect(ink(page)).to_have_count(3)
        follow_hint(page)
        page.wait_for_function(f"() => document.querySelectorAll('.ink').length > {lines + 1}")
        if page.locator(".dot.losing").count():
            break
    expect(page.locator("#result-title")).to_have_text("You win!")
    page.get_by_role("button", name="Swap sides").click()
    expect(page.locator(".seat-detail").first).to_have_text("1st to move")
    expect(ink(page)).to_have_count(0)


def test_a_game_for_the_finale_warns_of_hints_until_the_first_line(open_page, visit):
    player = visit()
    page = open_page(f"/g/{player.create('practice', level='hard', seat=1)['id']}", client=player)
    expect(page.locator("#detail")).to_contain_text("Win without Hint or Undo")
    follow_hint(page)
    expect(page.locator("#detail")).to_contain_text("Tap two dots")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#moves li")).to_have_count(1)
    expect(page.locator("#detail")).to_contain_text("Tap two dots")


def follow_hint(page):
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#detail")).to_contain_text("it wins with best play")
    _, a, _, b, *_ = page.locator("#detail").inner_text().split()
    draw(page, ord(a) - 65, ord(b[0]) - 65)


def test_two_lines_seats_the_person_second_and_counts_their_lines(open_page):
    page = start_practice(open_page, "Two lines")
    expect(ink(page)).to_have_count(2)
    expect(spoken(page)).to_contain_text("The AI joined")
    expect(page.locator("#headline")).to_have_text("Your turn: line 1 of 2")
    taken = page.locator("#moves").inner_text()
    line = next(name for name in ("AB", "CD", "EF") if name not in taken)
    page.keyboard.type(line)
    expect(page.locator("#headline")).to_have_text("Your turn: line 2 of 2")


def test_both_ais_answer_in_a_three_player_game(open_page):
    page = start_practice(open_page, "Three players", "First")
    draw(page, 0, 8)
    expect(page.locator(".ink.latest")).to_have_count(2)
    expect(page.locator(".ink.pen-2")).to_have_count(1)
    expect(page.locator("#headline")).to_have_text("Your turn")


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


def practice_from(open_page, player, moves, **options):
    state = player.create("practice", moves=moves, **options)
    return open_page(f"/g/{state['id']}", client=player)


def test_play_again_keeps_a_preset_position_and_the_focus(open_page, visit):
    page = practice_from(open_page, visit(), CLOSING[:-1], seat=0)
    first = page.url
    expect(page.locator("#moves li").first).to_contain_text("A and B start joined in Orange.")
    draw(page, *CLOSING[-1])
    button(page, "Play again").press("Enter")
    expect(spoken(page)).to_contain_text("A new game begins.")
    expect(page.locator("#moves [translate=no]")).to_have_text(["AB", "DE", "BC", "EF"])
    expect(page.locator(".dot:focus")).to_have_count(1)
    assert page.url != first


def test_a_hint_names_its_colour_where_colours_are_shared(open_page, visit):
    page = practice_from(open_page, visit(), [], seat=0, variant="shared-colours")
    button(page, "Hint").click()
    colour = re.compile(r"^Try joining [A-Q] and [A-Q] in (Orange|Blue|Green)\.$")
    expect(page.locator("#detail")).to_have_text(colour)


def test_a_hint_suggests_nothing_when_every_line_loses(open_page, visit):
    rng = Random(1)
    position = Position.start(BIG)
    while safe := position.safe_moves():
        position = position.play(*rng.choice(safe))
    page = practice_from(open_page, visit(), position.moves, seat=position.turn, variant="big")
    button(page, "Hint").click()
    expect(page.locator("#detail")).to_contain_text("Every line loses")
    expect(page.locator(".note")).to_have_count(0)
