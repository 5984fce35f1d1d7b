"""Takebacks and rematches, which need the other player's consent."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, double_tap, draw
from tests.support.playing import button, finished_friend_game, ink, pages_for, spoken
from tests.support.services import wait_until


def test_a_takeback_is_refused_withdrawn_or_allowed(open_page, visit):
    ada, bo = pages_for(open_page, visit, ("Ada", "Bo"))
    expect(button(ada, "Take back")).to_be_disabled()
    draw(ada, 0, 1)
    button(ada, "Take back").click()
    expect(spoken(bo)).to_contain_text("Ada asks to take back their last turn.")
    assert_accessible(bo)
    button(bo, "Refuse").click()
    expect(spoken(ada)).to_contain_text("Bo said no to the takeback.")
    expect(button(ada, "Take back")).to_be_disabled()

    draw(bo, 2, 3)
    button(bo, "Take back").click()
    expect(button(ada, "Allow")).to_be_visible()
    button(bo, "Never mind").click()
    expect(spoken(ada)).to_contain_text("Bo no longer asks for a takeback.")

    draw(ada, 4, 5)
    button(ada, "Take back").click()
    double_tap(button(bo, "Allow"))
    for page in (ada, bo):
        expect(ink(page)).to_have_count(2)
        expect(spoken(page)).to_contain_text("The last turn was taken back.")
    expect(ada.locator("#headline")).to_have_text("Your turn")
    expect(button(ada, "Allow")).to_be_hidden()


def test_a_rematch_is_declined_offered_and_withdrawn(open_page, visit):
    host, guest = visit(), visit()
    guest.post("/api/me/name", {"name": "Bo"})
    own, other = finished_friend_game(host, guest)
    path = f"/g/{own.state['id']}"
    page = open_page(path, client=host)
    expect(page.locator("#result-offer")).to_have_text("In a rematch, Bo starts.")
    review = page.get_by_role("link", name="Review").bounding_box()

    other.send("rematch")
    expect(page.locator("#result-offer")).to_have_text("Bo wants a rematch.")
    button(page, "No thanks").click()
    other.until(lambda state: state["declined"])
    expect(page.locator("#result-offer")).to_have_text("In a rematch, Bo starts.")

    double_tap(button(page, "Rematch"))
    expect(page.locator("#result-offer")).to_contain_text("You offered a rematch.")
    assert page.get_by_role("link", name="Review").bounding_box() == review
    button(page, "Withdraw").click()
    expect(page.locator("#result-offer")).to_have_text("In a rematch, Bo starts.")


def test_after_a_claim_two_of_three_start_again_with_an_open_seat(open_page, visit, server):
    players = host, second, leaver = visit(), visit(), visit()
    game_id = host.create("friend", variant="three-players", seat=0)["id"]
    second.join(game_id)
    leaver.post("/api/me/name", {"name": "Cy"})
    leaver.join(game_id)
    sockets = [player.open(game_id) for player in players]
    for seat, socket in enumerate(sockets):
        socket.move(seat, 10)
    page = open_page(f"/g/{game_id}", PHONE, client=host)
    leaver.close()
    expect(page.locator("#detail")).to_contain_text("Cy is away")
    age = "UPDATE game_attendance SET changed_at = changed_at - 57000 WHERE room = %s RETURNING 1"
    wait_until(lambda: server.sql(age, game_id))
    page.reload()
    button(page, "Claim the win").click()
    expect(page.locator("#result-offer")).to_contain_text("an open seat in place of Cy")
    button(page, "Start again").click()
    sockets[1].send("rematch")
    next_id = sockets[1].until(lambda state: state["next"])["next"]
    expect(page.get_by_label("Invitation link")).to_have_value(f"{server.url}/g/{next_id}")
    expect(page.locator("#qr")).to_have_attribute("src", f"/g/{next_id}/qr.svg")
    expect(page.locator(".seat.open")).to_have_count(1)
