"""How long a class is kept, and what becomes of it in a download, a deletion and a restore."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.groups.actions.keeping import warn_of_deletion
from game.models import Event, Game, Group, Login, Player, Pupil, Revocation
from game.site.clean_up import clean_up
from tests.events.classroom import code_of, ok
from tests.groups.school import School, finish_deleting, name_at
from tests.support.client import PASSWORD
from tests.support.people import send_mail_due_in

pytestmark = pytest.mark.django_db

ADA, BO = "Ada Lovelace", "Bo Chen"


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def school_with_a_game():
    school = School()
    room = school.lesson(ADA, BO)
    room.control("start")
    room.pair()
    room.lose(BO)
    return school, room


def leave_unused_for(days):
    Group.objects.update(used_at=days_ago(days))
    Event.objects.update(created_at=days_ago(days))
    Player.objects.filter(is_pupil=True).update(seen_at=days_ago(days))
    Login.objects.filter(player__is_pupil=True).delete()


def keep_house():
    warn_of_deletion(timezone.now())
    while clean_up():
        pass


def stored():
    pupils = Player.objects.filter(is_pupil=True)
    return [each.count() for each in (Group.objects, Event.objects, Game.objects, pupils)]


def test_an_unused_class_is_deleted_only_after_a_year_and_a_warning(settings, mailoutbox):
    settings.CAN_SEND_MAIL, settings.LISTENING_URL = True, "http://10.0.0.7:8000"
    school, _room = school_with_a_game()
    school.teacher.with_confirmed_email("emmy@example.org")
    leave_unused_for(334)
    keep_house()
    assert "will be deleted" not in school.teacher.text("/learn")
    leave_unused_for(500)
    for _hour in range(2):
        keep_house()
        send_mail_due_in()
    assert stored() == [1, 1, 1, 2]
    assert "will be deleted" in school.teacher.text("/learn")
    assert [(mail.to, "http://10.0.0.7:8000/class" in mail.body) for mail in mailoutbox] == [
        (["emmy@example.org"], True)
    ]
    Group.objects.update(warned_at=days_ago(31))
    keep_house()
    assert stored() == [0, 0, 0, 0]
    assert not Revocation.objects.filter(kind__in=("group", "event", "player")).exists()


@pytest.mark.parametrize("use", ["teacher", "card", "at home"])
def test_any_use_keeps_it_for_another_year(use):
    school, _room = school_with_a_game()
    card = Pupil.objects.first().card
    leave_unused_for(400)
    Group.objects.update(warned_at=days_ago(31))
    if use == "teacher":
        school.teacher.text(school.path)
    elif use == "card":
        ok(school.teacher.api("cards", card=card))
    else:
        Player.objects.filter(pupil__card=card).update(seen_at=days_ago(2))
    keep_house()
    assert (stored(), Group.objects.get().warned_at) == ([1, 1, 1, 2], None)
    assert Group.objects.get().deleted_at > days_ago(-360)


def test_a_class_is_deleted_at_once_with_all_that_it_holds():
    school, room = school_with_a_game()
    card = school.pupils()[ADA]["card"]
    for _press in range(2):
        assert school.teacher.post(f"{school.path}/delete").url == "/class"
    ada = room.pupils[ADA]
    assert (name_at(ada), code_of(ada.api("cards", card=card))) == (None, "not_found")
    assert not Player.objects.filter(name__in=(ADA, BO)).exists()
    finish_deleting()
    assert stored() == [0, 0, 0, 0]


def test_a_class_outlasts_every_teachers_account_but_the_last():
    school, _room = school_with_a_game()
    colleague = school.share_with("Mr Ramsey")
    School("Di", school.teacher, "8B")
    for teacher, lost, left in ((school.teacher, 1, [1, 1, 1, 2]), (colleague, 1, [0, 0, 0, 0])):
        assert teacher.get("/account/delete").context["classes"] == lost
        assert teacher.post("/account/delete", {"password": PASSWORD}).status_code == 302
        finish_deleting()
        assert stored() == left


def test_downloads_hold_the_class_and_no_card():
    school, room = school_with_a_game()
    teachers, adas = (each.text("/account/data") for each in (school.teacher, room.pupils[ADA]))
    (taught,) = json.loads(teachers)["groups"]["taught"]
    assert (taught["name"], taught["pupils"], taught["lessons"]) == ("7B", [ADA, BO], [room.code])
    assert (json.loads(adas)["groups"]["pupil"]["class"], BO in adas) == ("7B", False)
    assert not any(pupil.card in teachers + adas for pupil in Pupil.objects.all())
