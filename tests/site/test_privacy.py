"""The privacy notice and the about page."""

import re
from datetime import timedelta

import pytest

from game import limits
from game.players.middleware import SITTER_COOKIE
from game.site import about, clean_up
from tests.support.people import Person, new_moderator
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db


def test_the_periods_are_those_of_the_clean_up(monkeypatch):
    page = Person().text("/privacy")
    for period in ("365 days after your last", "90 days after it", "24 hours", "15 minutes"):
        assert period in page
    monkeypatch.setattr(clean_up, "GUESTS_KEPT", timedelta(days=401))
    monkeypatch.setattr(clean_up, "OWNERLESS_GAMES_KEPT", timedelta(days=402))
    monkeypatch.setattr(about, "EVENTS_KEPT", timedelta(days=1))
    monkeypatch.setattr(limits, "SAVES_PER_PLAYER", limits.Limit("saves", 1, 3600))
    page = Person().text("/privacy")
    for period in ("401 days after your last", "402 days have", "1 day after it", "60 minutes"):
        assert period in page


def test_daily_backups_are_told_of_only_where_they_are_made(settings):
    assert "keeps the last 7." in Person().text("/privacy")
    settings.DAILY_BACKUPS = 0
    assert "every day" not in Person().text("/privacy")


def test_every_cookie_is_named(settings):
    named = re.findall(r'<dt translate="no">(.*?)<', Person().text("/privacy"))
    scripts = "".join(path.read_text() for path in ROOT.glob("frontend/static/js/**/*.js"))
    by_scripts = re.findall(r"document\.cookie = `(\w+)=", scripts)
    by_django = [
        getattr(settings, f"{each}_COOKIE_NAME") for each in ("SESSION", "CSRF", "LANGUAGE")
    ]
    assert by_scripts
    assert {*by_scripts, *by_django, SITTER_COOKIE} <= set(", ".join(named).split(", "))


@pytest.mark.parametrize("path", ["/privacy", "/about"])
def test_the_hosts_contact_and_own_words(settings, path):
    assert "no contact address" in Person().text(path)
    for contact, link in (("a@oak.example", "mailto:a@oak.example"), ("https://oak.example",) * 2):
        settings.CONTACT = contact
        assert f'href="{link}"' in Person().text(path)

    words = "Run by <b>Oak</b>.\r\n\r\nSee https://oak.example/law"
    new_moderator().post("/admin/texts", {"place": path[1:], "text": words})
    page = Person().text(path)
    assert "<p>Run by &lt;b&gt;Oak&lt;/b&gt;.</p>" in page
    assert 'href="https://oak.example/law"' in page
    assert "Run by" not in Person().text({"/privacy": "/about", "/about": "/privacy"}[path])


def test_it_is_linked_wherever_a_name_or_an_email_is_asked_for():
    ada, newcomer = Person().signed_up("Ada"), Person()
    code = ada.api("events", kind="class").json()["code"]
    game = ada.api("games", mode="friend").json()["id"]
    pages = [
        *map(newcomer.text, ("/", "/friend", "/signup", "/account")),
        *map(newcomer.text, (f"/j/{code}", f"/g/{game}")),
        *map(ada.text, ("/account/email", "/class")),
    ]
    for page in pages:
        forms = re.findall(r"<form.*?</form>", page, re.DOTALL)
        asking = [form for form in forms if re.search(r'name="(name|username|email)"', form)]
        assert asking
        assert all('href="/privacy"' in form for form in asking)
