"""Finding an opponent in a real browser."""

import re
import uuid

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits_width, draw
from tests.support.client import friend_game, sign_up
from tests.support.live import LiveSocket

A_GAME = re.compile("/g/")


def account(visit):
    name = f"Bo {uuid.uuid4().int % 10**9}"
    return sign_up(visit(), name), name


def test_two_newcomers_meet_in_one_press_while_one_solves_puzzles(open_page):
    first, second, watcher = open_page("/lobby", PHONE), open_page("/lobby"), open_page("/lobby")
    expect(first.locator("[data-variant]:visible")).to_have_count(1)
    below = first.get_by_role("heading", name="Challenge someone")
    place = below.bounding_box()
    first.get_by_role("button", name="Classic").dblclick()
    expect(first.locator("#seek-status")).to_have_text("Looking for someone to play Classic…")
    assert below.bounding_box() == place
    assert_accessible(first)
    assert_fits_width(first)
    first.get_by_role("link", name="solve puzzles").click()
    expect(first.locator("#turn-notice")).to_contain_text(re.compile("[Ll]ooking"))

    expect(second.get_by_role("button", name="Classic")).to_contain_text("1 waiting")
    second.get_by_role("button", name="Classic").click()
    second.wait_for_url(A_GAME)
    first.wait_for_url(second.url)
    game = second.url.rpartition("/")[2]
    starter = (
        first if first.request.get(f"/api/games/{game}").json()["your_seats"] == [0] else second
    )
    draw(starter, 0, 1)
    expect(watcher.locator(f'#live-games [href="/g/{game}"] .stroke')).to_have_count(1)


def test_a_seek_can_be_stopped_or_traded_for_a_bot(open_page):
    page = open_page("", PHONE)
    page.clock.install()
    page.goto("/lobby")
    page.locator("#more-pools summary").click()
    button = page.get_by_role("button", name="Big board")
    button.click()
    page.get_by_role("button", name="Stop").click()
    expect(button).to_have_attribute("aria-pressed", "false")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    page.clock.fast_forward(15_100)
    page.get_by_role("button", name="Play Tally Bot").click()
    page.wait_for_url(A_GAME)
    [game] = page.request.get("/api/games").json()["games"]
    assert page.url.endswith(game["id"]) and "Tally Bot" in [seat["name"] for seat in game["seats"]]


def test_a_seek_leaves_a_player_in_a_rematch_that_began_on_the_page(open_page, visit):
    player, stranger, pool = visit(), visit(), {"variant": "shared-colours"}
    own, theirs = friend_game(player, visit())
    own.send("resign")
    game = theirs.until(lambda state: state["result"])["id"]
    theirs.send("rematch")
    player.post("/api/seeks", pool)
    page = open_page(f"/g/{game}", client=player)
    expect(page.locator("#turn-notice")).to_contain_text("ooking")
    page.locator("#rematch").click()
    rematch = theirs.until(lambda state: state["next"])["next"]
    page.wait_for_url(f"**/g/{rematch}")
    stranger.post("/api/seeks", pool)
    expect(page.locator("#turn-notice a")).to_have_attribute("href", re.compile("^/g/"))
    assert page.url.endswith(rematch)
    paired = stranger.post("/api/seeks", pool).json()["game"]
    stranger.post(f"/api/games/{paired}/messages", {"type": "abort"})
    expect(page.locator("#turn-notice")).to_contain_text("Called off")
    assert page.url.endswith(rematch)


def test_a_rated_seeker_is_told_of_a_casual_one_and_keeps_rated_for_a_bot(open_page, visit):
    page = open_page("", PHONE, client=account(visit)[0])
    page.clock.install()
    page.goto("/lobby")
    page.locator("#more-pools summary").click()
    page.get_by_label("Rated", exact=True).check()
    bot = page.get_by_role("link", name="Doodle Bot")
    expect(bot).to_have_attribute("href", re.compile("opponent=Doodle%20Bot&rated=1$"))
    button = page.get_by_role("button", name="Two lines")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    page.clock.fast_forward(15_100)
    guest = visit()
    guest.post("/api/seeks", {"variant": "two-lines"})
    LiveSocket(guest, "lobby")
    expect(page.locator("#seek-status")).to_contain_text("Someone is waiting under “Just for fun”")
    expect(page.locator("#more-pools summary")).to_contain_text("waiting")
    page.get_by_label("Just for fun").check()
    page.wait_for_url(A_GAME)


def test_a_rematch_with_a_bot_account_reaches_it_as_a_challenge(open_page, visit):
    (bot, name), person = account(visit), visit()
    assert bot.post("/api/me/bot").ok
    terms = {"variant": "two-lines", "clock": {"seconds": 300, "increment": 3}}
    game = person.create("friend", opponent=name, seat=0, **terms)["id"]
    bot.join(game)
    bot.post(f"/api/games/{game}/messages", {"type": "resign"})
    for _tab in range(2):
        page = open_page(f"/g/{game}", client=person)
        page.get_by_role("button", name="Rematch").click()
        expect(page).to_have_url(re.compile(f"/g/(?!{game})"))
    expect(page.locator(".seat.open .bot-badge")).to_be_visible()
    [again] = bot.get("/api/games").json()["games"]
    assert (again["challenges_you"], again["host"], again["variant"]) == (True, 1, "two-lines")
    assert again["clock"].items() >= terms["clock"].items()


def test_a_challenge_arrives_on_any_page_until_its_sender_is_blocked(open_page, visit):
    (ada, ada_name), (bo, bo_name) = account(visit), account(visit)
    page = open_page("/learn", client=bo)
    game = ada.create("friend", opponent=bo_name)["id"]
    notice = page.locator("#turn-notice a")
    expect(notice).to_contain_text("challenges you")
    expect(notice).to_have_attribute("href", f"/g/{game}")

    notice.click()
    page.get_by_role("button", name="Block", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Block").click()
    page.get_by_role("link", name="Blocked players").click()
    page.get_by_role("button", name=f"Unblock {ada_name}").click()
    expect(page.get_by_text("You have blocked nobody.")).to_be_visible()
    ada.create("friend", opponent=bo_name)
    expect(notice).to_contain_text("challenges you")
    page.get_by_label("The name of their account").fill(ada_name)
    page.get_by_role("button", name="Block", exact=True).click()
    expect(notice).to_be_hidden()
    unblock = page.get_by_role("button", name=f"Unblock {ada_name}")
    expect(unblock).to_be_visible()
    assert_accessible(page)
    unblock.click()
    expect(page.get_by_text("You have blocked nobody.")).to_be_visible()
    with page.expect_response("**/api/me/challenges"):
        page.get_by_label("Let others challenge me").uncheck()
    assert bo.get("/api/blocks").json() == {"blocks": [], "challenges": False, "guests": False}


def test_the_api_docs_work_from_the_sites_own_files(open_page, server):
    page, asked = open_page(""), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs")
    page.locator('[data-path="/api/me"]').last.click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/api/me") as answer:
        page.get_by_role("button", name="Execute").click()
    assert (answer.value.request.method, answer.value.status) == ("POST", 200)
    assert all(url.startswith((server.url, "data:")) for url in asked)
