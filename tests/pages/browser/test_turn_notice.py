"""Being told of one's turn on any page."""

import re

from playwright.sync_api import expect

from tests.learn.games import moves_of, play_friends
from tests.support.browser import PHONE, assert_accessible, assert_fits_width
from tests.support.client import friend_game
from tests.support.networks import wait_for


def notice(page):
    return page.locator("#turn-notice")


def test_a_taken_invitation_and_a_turn_show_without_moving_the_board(open_page, visit):
    player, friend = visit(), visit()
    game = player.create("friend", seat=1)["id"]
    page = open_page("/", PHONE, client=player)
    page.locator(".board.active").wait_for()
    board, title, icon = page.locator(".board").bounding_box(), page.title(), "link[rel=icon]"
    expect(notice(page)).to_be_hidden()
    friend.join(game)
    expect(notice(page)).to_contain_text("has begun")
    doors, shown = page.locator(".masthead nav").bounding_box(), notice(page).bounding_box()
    assert doors["y"] + doors["height"] <= shown["y"] <= board["y"] - shown["height"]
    expect(page.get_by_role("link", name="Hall of Fame")).to_be_visible()
    assert page.locator(".board").bounding_box() == board
    expect(page).to_have_title(f"(1) {title}")
    expect(page.locator(icon)).to_have_attribute("href", re.compile("icon-waiting"))
    assert_accessible(page)
    assert_fits_width(page)
    page.get_by_label("Hide this notice").click()
    page.goto("/learn")
    expect(page).to_have_title(re.compile(r"^\(1\) Learn"))
    expect(notice(page)).to_be_hidden()
    friend.open(game).move(0, 1)
    expect(notice(page)).to_contain_text("Your turn against")
    player.open(game).move(2, 3)
    expect(notice(page)).to_be_hidden()
    expect(page).to_have_title("Learn · Six Dots")
    expect(page.locator(icon)).not_to_have_attribute("href", re.compile("icon-waiting"))


def test_a_notice_that_comes_under_a_finger_is_not_pressed(open_page, visit):
    player = visit()
    game = player.create("friend", seat=0)["id"]
    page = open_page("/learn", PHONE, client=player)
    page.evaluate("""new MutationObserver(() => {
      const notice = document.querySelector("#turn-notice");
      const { x, y } = notice.getBoundingClientRect();
      const under = document.elementFromPoint(x + 90, y + 20);
      if (!notice.hidden) window.reached ??= notice.contains(under);
    }).observe(document.body, { attributes: true, subtree: true })""")
    visit().join(game)
    notice(page).get_by_role("link").wait_for()
    assert page.evaluate("reached") is False
    notice(page).get_by_role("link").tap()
    page.wait_for_url(f"**/g/{game}")


def test_a_player_in_the_review_is_told_that_the_rematch_began(open_page, visit):
    player, friend = visit(), visit()
    own = play_friends(player, friend, moves_of("AB DE AC DF BC"))
    game = own.state["id"]
    own.send("rematch")
    own.until(lambda state: state["rematch"])
    page = open_page(f"/g/{game}/review", client=player)
    friend.open(game).send("rematch")
    expect(notice(page)).to_contain_text(re.compile("The rematch with .* has begun"))
    expect(page.get_by_role("link", name="The game")).to_have_attribute("href", f"/g/{game}?replay")
    notice(page).get_by_role("link").click()
    page.wait_for_url(f"**/g/{player.state(game)['next']}")


def test_a_rematch_offer_reaches_a_friend_who_has_left_the_board(open_page, visit):
    player, friend = visit(), visit()
    game = play_friends(player, friend, moves_of("AB DE AC DF BC")).state["id"]
    page, theirs = open_page("/learn", client=player), friend.open(game)
    theirs.send("rematch")
    expect(notice(page)).to_contain_text("wants a rematch")
    theirs.send("decline")
    expect(notice(page)).to_be_hidden()
    theirs.send("rematch")
    notice(page).get_by_role("link").click()
    page.get_by_role("button", name="Rematch").click()
    page.wait_for_url(f"**/g/{theirs.until(lambda state: state['next'])['next']}")


def test_the_second_game_of_a_match_is_not_called_a_rematch(open_page, visit):
    player, friend = visit(), visit()
    play_friends(player, friend, moves_of("AB DE AC DF BC"), games=2)
    page = open_page("/learn", client=player)
    expect(notice(page)).to_contain_text(re.compile("Your game with .* has begun"))


def test_a_slow_games_notice_folds_and_stays_one_press_away(open_page, visit):
    player = visit()
    own, _theirs = friend_game(player, visit(), clock={"days": 3})
    page = open_page("/learn", PHONE, client=player)
    expect(notice(page)).to_contain_text("Your turn against")
    expect(page.locator(".masthead.folded")).to_be_visible()
    page.get_by_role("link", name="Hall of Fame").tap()
    page.wait_for_url("**/hall-of-fame")
    expect(notice(page)).to_be_visible()
    assert page.locator(".masthead nav").is_visible()
    assert_accessible(page)
    notice(page).get_by_role("link", name="Your turn against").tap()
    page.wait_for_url(f"**/g/{own.state['id']}")


def test_the_notice_never_hides_a_ticking_clock(open_page, visit):
    player = visit()
    friend_game(player, visit())
    own, _theirs = friend_game(player, visit(), clock={"seconds": 600, "increment": 5})
    page = open_page(f"/g/{own.state['id']}", PHONE, client=player)
    expect(notice(page)).to_contain_text("Your turn against")
    shown = notice(page).bounding_box()
    assert shown["y"] + shown["height"] <= page.locator("#seats").bounding_box()["y"]


def test_your_games_keeps_up_with_the_notice(open_page, visit):
    player = visit()
    theirs, _own = friend_game(visit(), player, clock={"days": 3}, games=2)
    page = open_page("/games", PHONE, client=player)
    expect(page.locator("#unfinished li")).to_contain_text("Game 1 of 2")
    expect(page.locator("#unfinished .tag")).to_have_text("Their turn")
    theirs.move(0, 1)
    expect(page.locator("#waiting .tag")).to_have_text("Your turn")
    theirs.send("resign")
    expect(page.locator("#finished .tag")).to_have_text("Won")


def test_an_ending_is_news_until_it_is_opened_or_put_away(open_page, visit):
    player, friend = visit(), visit()
    for ending in ("resign", "abort"):
        theirs, _own = friend_game(friend, player, clock={"days": 3})
        theirs.send(ending)
        theirs.until(lambda state: state["unseen"])
    page = open_page("/learn", client=player)
    expect(notice(page)).to_contain_text("Called off")
    page.get_by_label("Hide this notice").click()
    expect(page).to_have_title(re.compile(r"^\(1\) Learn"))
    notice(page).get_by_role("link", name="You won").click()
    wait_for(page, lambda: player.get("/api/games").json() == {"games": []})
