"""A form that is sent twice does what one would, whether or not the first answer arrived."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.core import mail

from game.models import Account, Login, Player
from game.models.login import SessionStore
from tests.support.client import PASSWORD, sign_up
from tests.support.people import Person, form_errors, path_in, send_mail_due_in

NEW_PASSWORD = {"password1": "hexagons-forever", "password2": "hexagons-forever"}
LOG_IN = {"login": "Ada", "password": PASSWORD}


def filled_form(person, path, **typed):
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', person.text(path))
    return {**dict(hidden), **typed}


def post_and_lose_the_answer(person, path, form):
    before = deepcopy(person.cookies)
    assert person.post(path, form).status_code == 302
    person.cookies = before


@pytest.fixture(params=["answer lost", "answer arrived"])
def twice(request, db):
    """Sends a page's form twice, with CSRF checked, and returns the page at which that ends."""

    def send(person, path, **typed):
        form = filled_form(person, path, **typed)
        person.defaults["HTTP_ORIGIN"] = "http://testserver"
        person.handler.enforce_csrf_checks = True
        if request.param == "answer lost":
            post_and_lose_the_answer(person, path, form)
        else:
            assert person.post(path, form).status_code == 302
        page = person.post(path, form, follow=True)
        person.handler.enforce_csrf_checks = False
        assert page.status_code == 200 and page.redirect_chain
        return page

    return send


@pytest.fixture
def tablet(db):
    """Bob's, with a streak. Ada has an account."""
    Person().signed_up("Ada").with_confirmed_email("ada@example.com")
    tablet = Person().as_guest("Bob")
    tablet.running_streak(2)
    return tablet


def assert_is_bobs(tablet):
    assert tablet.player.name == "Bob"
    assert tablet.api("games", mode="streak").json()["streak"] == 2


def test_signing_up_twice_makes_one_account_with_the_guests_games(twice, tablet):
    page = twice(tablet, "/signup", username="Bob", **NEW_PASSWORD)
    assert "Are these games yours?" in page.text
    tablet.post("/account/bring", {"answer": "yes"})
    assert tablet.player.account.username == "Bob"
    assert_is_bobs(tablet)


def test_a_newcomer_may_sign_up_twice(twice):
    ada = Person()
    twice(ada, "/signup", username="Ada", **NEW_PASSWORD)
    assert ada.player == Player.objects.get()


def test_two_sign_ups_at_once_are_both_answered_with_the_account(visit):
    first, second = visit(), visit()
    game = first.create("streak")["id"]
    second.http.cookies = deepcopy(first.http.cookies)
    with ThreadPoolExecutor() as pool:
        for client in pool.map(sign_up, (first, second), ["Two Taps"] * 2):
            state = client.state(game)
            assert (state["your_seats"], state["seats"][0]["name"]) == ([0], "Two Taps")


def test_only_the_same_browser_with_the_same_password_repeats_a_sign_up(db):
    sam = Person()
    form = filled_form(sam, "/signup", username="Sam", password1=PASSWORD, password2=PASSWORD)
    post_and_lose_the_answer(sam, "/signup", form)
    assert "already has" in form_errors(Person().try_sign_up("Sam"))
    assert "already has" in form_errors(sam.try_sign_up("Sam", "another-password"))


def test_logging_in_twice_still_asks_about_the_guests_games(twice, tablet):
    assert "Are these games yours?" in twice(tablet, "/login", **LOG_IN).text
    assert tablet.player.name == "Ada"
    tablet.post("/logout")
    assert_is_bobs(tablet)


def test_a_guest_whose_login_got_no_answer_plays_on_and_holds_no_account(tablet):
    post_and_lose_the_answer(tablet, "/login", LOG_IN)
    assert tablet.get("/account/email").status_code == 302
    assert_is_bobs(tablet)


def test_logging_out_twice_gives_the_guest_the_device(twice, tablet):
    twice(tablet.logged_in("Ada"), "/logout")
    assert tablet.get("/account/email").status_code == 302
    assert_is_bobs(tablet)


def test_a_slow_request_cannot_undo_a_logout(tablet):
    slow = SessionStore(tablet.logged_in("Ada").cookies["sixdots"].value)
    slow["anything"] = True
    tablet.post("/logout")
    with pytest.raises(UpdateError):
        slow.save()
    assert_is_bobs(tablet)


def test_answering_yes_twice_brings_the_games_once(twice, tablet):
    twice(tablet.logged_in("Ada"), "/account/bring", answer="yes")
    assert tablet.api("games", mode="streak").json()["streak"] == 2
    assert Player.objects.count() == 1


def test_deleting_twice_spares_the_guest_who_gets_the_device(twice, tablet):
    page = twice(tablet.logged_in("Ada"), "/account/delete", password=PASSWORD)
    assert "has been deleted" in page.text and not Account.objects.exists()
    tablet.post("/account/delete", {"password": PASSWORD})
    assert_is_bobs(tablet)


def test_a_guest_may_delete_twice(twice, tablet):
    assert "has been deleted" in twice(tablet, "/account/delete").text
    assert Player.objects.get().name == "Ada"


def test_an_old_tab_deletes_nobody_else(tablet):
    bobs_form = filled_form(tablet, "/account/delete", password=PASSWORD)
    page = tablet.logged_in("Ada").post("/account/delete", bobs_form, follow=True)
    assert "Nothing was deleted" in page.text and Player.objects.count() == 2


def test_a_deletion_that_fails_leaves_the_player_logged_in(tablet, monkeypatch):
    monkeypatch.setattr("game.accounts.actions.delete.apply_waiting", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tablet.post("/account/delete")
    assert_is_bobs(tablet)


def test_changing_the_password_twice_leaves_this_browser_logged_in(twice, tablet):
    page = twice(tablet.logged_in("Ada"), "/account/password", oldpassword=PASSWORD, **NEW_PASSWORD)
    assert "password is changed" in page.text and tablet.player.name == "Ada"
    tablet.post("/logout")
    assert_is_bobs(tablet)


@pytest.mark.parametrize("is_logged_in", [False, True])
def test_resetting_the_password_twice_logs_in_under_a_new_cookie(twice, tablet, is_logged_in):
    if is_logged_in:
        tablet.logged_in("Ada")
    cookie = tablet.cookies["sixdots"].value
    Person().post("/account/reset", {"email": "ada@example.com"})
    send_mail_due_in()
    assert "password is changed" in twice(tablet, path_in(mail.outbox[0].body), **NEW_PASSWORD).text

    assert tablet.player.name == "Ada"
    assert Login.objects.get(pk=cookie).player.name == "Bob"
    tablet.post("/logout")
    assert_is_bobs(tablet)


def test_a_password_form_lets_in_nobody_who_lacks_the_password(tablet):
    number = Account.objects.get().pk
    for path in ("/account/password", f"/account/reset/{number:x}/set-password"):
        tablet.post(path, {"account": number, **NEW_PASSWORD})
    assert tablet.post("/account/reset/zzzzzzzzzzzz/set-password", NEW_PASSWORD).status_code == 200
    assert_is_bobs(tablet)


@pytest.mark.parametrize("path", ["/account/password", "/account/delete"])
def test_a_device_that_is_logged_out_from_elsewhere_returns_to_its_guest(tablet, path):
    tablet.logged_in("Ada")
    form = {"password": PASSWORD, "oldpassword": PASSWORD, **NEW_PASSWORD}
    Person().logged_in("Ada").post(path, form)
    assert_is_bobs(tablet)


@pytest.mark.parametrize("origin", [{}, {"origin": "http://elsewhere.example"}, {"origin": "null"}])
def test_a_form_from_another_site_logs_nobody_in_or_out(tablet, origin):
    ada = Person().logged_in("Ada")
    for person, path in ((tablet, "/login"), (tablet, "/signup"), (ada, "/logout")):
        person.get("/account")
        person.handler.enforce_csrf_checks = True
        assert person.post(path, LOG_IN, headers=origin).status_code == 403


def test_a_tab_older_than_the_last_login_still_logs_in_and_out(tablet):
    old_token = filled_form(tablet, "/login")
    tablet.logged_in("Ada").handler.enforce_csrf_checks = True
    here = {"origin": "http://testserver", "referer": "http://testserver/account"}

    refused = tablet.post("/account", {**old_token, "name": "Bobby"}, headers=here)
    assert (refused.status_code, tablet.player.name) == (403, "Ada")
    assert 'href="http://testserver/account">Open the page again' in refused.text
    chosen = tablet.post("/language", {**old_token, "language": "de"}, headers=here)
    assert chosen.cookies["django_language"].value == "de"
    tablet.post("/logout", old_token, headers=here)
    assert tablet.player.name == "Bob"
    tablet.post("/login", {**old_token, **LOG_IN}, headers=here)
    assert tablet.player.name == "Ada"
