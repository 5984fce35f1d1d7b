"""The cookie by which the shell knows who has the device."""

import pytest

from tests.events.classroom import ok
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def sitter(person):
    return person.cookies["sitter"].value if "sitter" in person.cookies else ""


def test_it_changes_in_the_answer_that_hands_the_device_on():
    teacher, tablet = Person().signed_up("Ms Oak"), Person().as_guest()
    account = teacher.player.account_id
    assert (sitter(teacher), sitter(tablet)) == (f"{account}-0-0-0", "")
    assert sitter(tablet.logged_in("Ms Oak")) == f"{account}-0-0-0"
    tablet.post("/logout")
    assert sitter(tablet) == ""

    for pupil in ok(teacher.api("groups", name="7B", pupils="Ada\nBo"))["pupils"]:
        ok(tablet.api("cards", card=pupil["card"]))
        assert sitter(tablet) == f"0-{tablet.player.pk}-1-1"
    code = ok(teacher.api("events", kind="class"))["code"]
    ok(tablet.api("leave"))
    assert sitter(tablet) == ""
    ok(tablet.api(f"events/{code}/join", name="Cy"))
    assert sitter(tablet) == f"0-{tablet.player.pk}-0-1"


def test_it_is_sent_only_when_it_is_wrong():
    ada = Person().signed_up("Ada")
    assert "sitter" not in ada.get("/api/me").cookies
    ada.player.logins.get().end()
    assert ada.get("/api/me").cookies["sitter"].value == ""
