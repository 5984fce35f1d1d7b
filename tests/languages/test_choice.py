"""Who gets which language, in pages, scripts, refusals, sockets and mail."""

import re

import pytest
from django.utils import translation

from game.players.guest_names import all_friendly_names
from tests.events.classroom import Classroom
from tests.support.client import friend_game
from tests.support.people import Person, new_moderator, send_mail_due_in


def said_in(language, text):
    with translation.override(language):
        said = translation.gettext(text)
    assert said != text
    return said


def speaker(language):
    return Person(headers={"Accept-Language": language})


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("zh", "zh-hans"),
        ("zh-Hans-SG", "zh-hans"),
        ("zh-TW", "zh-hans"),
        ("pt", "pt-br"),
        ("pt-PT", "pt-br"),
        ("es-MX", "es"),
        ("es-419", "es"),
        ("de-CH", "de"),
        ("ar-EG", "ar"),
        ("ja,fr-CA;q=0.8,en;q=0.5", "fr"),
        ("ja", "en"),
        ("en-GB,de;q=0.9", "en"),
        ("../;q=x", "en"),
    ],
)
def test_the_browsers_language_is_followed(asked, given):
    page = speaker(asked).text("/learn")
    assert f'<html lang="{given}"' in page
    assert ('dir="rtl"' in page) == (given == "ar")
    assert ">English</button>" in page


@pytest.mark.django_db
def test_a_choice_beats_the_browser_and_leads_only_to_this_site():
    person = speaker("fr")
    answer = person.post("/language", {"language": "de", "next": "https://elsewhere.example/"})
    assert answer["Location"] == "/"
    assert answer.cookies["django_language"]["max-age"] == 365 * 24 * 3600
    person.post("/language", {"language": "xx"})
    assert '<html lang="de"' in person.text("/learn")


@pytest.mark.django_db
def test_the_staff_pages_stay_in_english():
    page = new_moderator().get("/admin/", headers={"Accept-Language": "ar"})
    assert page["Content-Language"] == "en"
    assert "Overview" in page.content.decode() and 'dir="rtl"' not in page.content.decode()


@pytest.mark.django_db
def test_a_guest_is_named_in_their_language():
    with translation.override("zh-hans"):
        assert speaker("zh").api("me").json()["name"] in all_friendly_names()
    assert not speaker("zh").api("me").json()["name"].isascii()


@pytest.mark.django_db
def test_a_deleted_name_is_the_same_in_every_state_and_translated_in_a_spreadsheet():
    room = Classroom("Ada", host=speaker("es"))
    room.pupils["Ada"].post("/account/delete")
    assert [each["name"] for each in room.state()["members"]] == ["Anonymous"]
    sheet = room.host.get(f"/api/events/{room.code}/results.csv").content.decode("utf-8-sig")
    assert sheet.startswith('"name","rank"')
    assert said_in("es", "Anonymous") in sheet


def test_a_script_carries_its_own_text_and_its_address_names_the_language(visit):
    visitor = visit()
    page = visitor.get("/", headers={"Accept-Language": "de"}).text
    scripts = re.findall(r'"(/[^"]+\.js)"', page)
    assert scripts and all("/js-de/" in each for each in scripts)

    words = scripts[0].replace("text.js", "pages/game/words.js")
    script = visitor.get(words, headers={"Accept-Language": "fr"}).text
    assert script == visitor.get(words).text
    assert '"Your turn":"' in script and "Your rating" not in script
    assert "django.catalog" not in visitor.get(words.replace("js-de", "js")).text
    assert visitor.get(scripts[0].replace("js-de", "js-xx")).status_code == 404


def test_two_players_get_one_state_and_refusals_in_their_own_languages(visit):
    host, guest = visit(), visit()
    game_id = friend_game(host, guest)[0].state["id"]
    guest.http.cookies["django_language"] = "ar"
    french = {"headers": {"Accept-Language": "fr"}}
    sockets = {"fr": host.open(game_id, **french), "ar": guest.open(game_id, **french)}
    assert sockets["fr"].state["seats"] == sockets["ar"].state["seats"]
    # The first is refused by the socket itself, and the second on the database's thread.
    for message, english in (
        ({"type": "dance"}, "Send a JSON object with a known “type”."),
        ({"type": "undo", "ply": 0}, "Undo is for practice and pass-and-play only."),
    ):
        for language, socket in sockets.items():
            socket.send(**message)
            assert socket.expect("error")["message"] == said_in(language, english)


def test_a_body_that_is_too_large_is_refused_in_the_senders_language(visit):
    visitor = visit()
    visitor.http.headers["Accept-Language"] = "fr"
    refusal = visitor.post("/api/games", {"x": "x" * 70_000}).json()["error"]
    assert refusal["message"] == said_in("fr", "That request is too large. Send less.")
    refusal = visitor.get("/", headers={"Cookie": "other=" + "x" * 17_000}).text
    assert refusal == said_in(
        "fr", "Your browser sent too much. Clear this site’s cookies and try again."
    )


@pytest.mark.django_db
def test_mail_is_in_the_language_that_it_was_asked_for_in(mailoutbox):
    Person().signed_up("Zoe").with_confirmed_email("zoe@example.com")
    speaker("ar").post("/account/reset", {"email": "zoe@example.com"})
    with translation.override("en"):
        send_mail_due_in()
    (sent,) = mailoutbox
    assert not sent.subject.isascii()
    assert re.search(r"^http\S+$", sent.body, re.MULTILINE)


@pytest.mark.django_db
def test_an_error_page_has_no_empty_list_of_languages():
    assert 'id="languages"' in Person().text("/about")
    assert 'id="languages"' not in Person().get("/nowhere").text
