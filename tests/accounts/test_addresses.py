"""Confirming an email address, and the reset links that it then gets."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game import limits
from game.models import Account, OwedMail
from tests.support.client import PASSWORD
from tests.support.people import Person, form_errors, path_in, send_mail_due_in

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"password1": "hexagons-forever", "password2": "hexagons-forever"}


@pytest.fixture
def links(settings, mailoutbox):
    """Sends what is owed, and gives the links in it."""
    settings.CAN_SEND_MAIL = True

    def send():
        mailoutbox.clear()
        send_mail_due_in()
        return [path_in(message.body) for message in mailoutbox]

    return send


def ask_for_reset(address):
    return Person().post("/account/reset", {"email": address})


def test_the_stranger_at_a_mistyped_address_gets_no_way_in(links):
    Person().signed_up("Ada", email="stranger@example.com")
    [link] = links()
    for stranger in (Person(), Person().signed_up("Eve")):
        stranger.get(link)
        assert form_errors(stranger.post(link))
        assert "not your password" in form_errors(stranger.post(link, {"password": "guess"}))
    ask_for_reset("stranger@example.com")
    assert links() == []


@pytest.mark.parametrize("is_logged_in", [True, False])
def test_the_owner_confirms_by_login_or_by_password(links, is_logged_in):
    ada = Person().signed_up("Ada", email="Ada@Example.com")
    assert "not confirmed yet" in ada.text("/account")
    [link] = links()
    device, form = (ada, {}) if is_logged_in else (Person(), {"password": PASSWORD})
    for _twice in range(2):
        assert "Your email is confirmed" in device.post(link, form, follow=True).text
    assert "not confirmed yet" not in ada.text("/account")
    ask_for_reset("ada@example.com")
    assert len(links()) == 1


def test_a_replaced_address_loses_its_links_and_the_new_one_starts_unconfirmed(links):
    ada = Person().signed_up("Ada", email="old@example.com")
    [confirmation] = links()
    ada.post(confirmation), ask_for_reset("old@example.com")
    [reset] = links()
    assert form_errors(ada.post("/account/email", {"email": "new@example.com", "password": "x"}))
    ada.post("/account/email", {"email": "OLD@example.com", "password": PASSWORD})
    assert Account.objects.get().is_email_confirmed and links() == []

    ada.post("/account/email", {"email": "new@example.com", "password": PASSWORD})
    assert "address has changed" in ada.post(confirmation).text
    assert "no longer works" in ada.text(reset)
    ask_for_reset("old@example.com"), ask_for_reset("new@example.com")
    assert [link.split("/")[2] for link in links()] == ["confirm"]


def test_a_link_can_be_asked_for_again_within_a_limit(links, limited):
    ada = Person().signed_up("Ada", email="ada@example.com")
    most = limits.CONFIRMATIONS_PER_ACCOUNT.most
    answers = [ada.post("/account/email/again").status_code for _ in range(most)]
    assert answers == [302] * (most - 1) + [429]
    assert len(links()) == 1


def test_two_links_for_a_shared_address_name_their_accounts_and_both_work(links):
    for name in ("Ada", "Bob"):
        Person().signed_up(name).with_confirmed_email("home@example.com")
    ask_for_reset("home@example.com"), ask_for_reset("home@example.com")
    parent, both = Person(), dict(zip(("Ada", "Bob"), links(), strict=True))
    for name, link in both.items():
        assert f">{name}</bdi>" in parent.text(link)
    for name, link in both.items():
        parent.post(link, NEW_PASSWORD)
        assert parent.player.name == name


def test_a_request_does_the_same_work_whether_or_not_the_address_has_an_account(links):
    Person().signed_up("Ada").with_confirmed_email("ada@example.com")
    for address in ("ada@example.com", "nobody@example.com"):
        with CaptureQueriesContext(connection) as queries:
            assert ask_for_reset(address).url == "/account/reset/sent"
        assert len(queries) == 3 and "game_account" not in str(list(queries))
    assert len(links()) == 1 and not OwedMail.objects.exists()


def test_sending_opens_no_cursor_that_a_pooler_would_lose(links, monkeypatch):
    Person().signed_up("Ada").with_confirmed_email("ada@example.com")
    ask_for_reset("ada@example.com")
    monkeypatch.setattr(connection, "chunked_cursor", None)
    assert len(links()) == 1


def test_mail_that_a_wrong_clock_put_off_is_sent(links):
    Person().signed_up("Ada", email="ada@example.com")
    OwedMail.objects.update(due_at=timezone.now() + timedelta(days=100))
    assert len(links()) == 1


def test_owed_mail_is_in_the_download_and_goes_with_the_account(links):
    ada = Person().signed_up("Ada", email="ada@example.com")
    [waiting] = ada.get("/account/data").json()["account"]["mail_waiting"]
    assert waiting["address"] == "ada@example.com"
    ada.post("/account/delete", {"password": PASSWORD})
    assert not OwedMail.objects.exists()


def test_a_full_queue_says_so_and_stops_no_sign_up(links, monkeypatch):
    monkeypatch.setattr("game.accounts.actions.mail.MOST_WAITING", 1)
    answers = [ask_for_reset(address) for address in ("a@example.com", "b@example.com")]
    assert [answer.status_code for answer in answers] == [302, 503]
    assert "Too much mail" in answers[1].text
    assert "not confirmed yet" in Person().signed_up("Ada", email="a@example.com").text("/account")
