"""A restore brings a lasting class back, but nothing in it that a teacher has ended since."""

from datetime import date, timedelta

import pytest

from game.models import Group, Pupil, Task
from tests.events.classroom import code_of, ok
from tests.groups.school import School, finish_deleting, name_at
from tests.support.client import PASSWORD
from tests.support.people import Person


@pytest.mark.not_repeated
def test_cards_pupils_teachers_and_classes_that_were_ended_stay_ended(back_up, restore):
    school, successor = School("Ada\nBo\nCy"), Person().signed_up("Mr Ramsey")
    closed = School("Di\nEd", school.teacher, "8B")
    before = {**school.pupils(), **closed.pupils()}
    link, thief = school.invitation(), school.seat("Ada", stay=True)
    backup = back_up()

    school.change("Ada", "replace", card=before["Ada"]["card"].replace("-", ""))
    school.change("Bo", "remove")
    closed.change("Di", "move", to=school.id)
    school.teacher.post(f"{closed.path}/delete")
    successor.post(link)
    first, school.teacher = school.teacher, successor
    successor.post(
        f"{school.path}/settings", {"do": "remove", "teacher": first.player.teaching.get().pk}
    )
    after = school.pupils()
    restore(backup)

    assert (school.pupils(), list(after), Group.objects.count()) == (after, ["Ada", "Cy", "Di"], 1)
    assert name_at(thief) is None
    for name in ("Ada", "Bo", "Ed"):
        assert code_of(Person().api("cards", card=before[name]["card"])) == "not_found"
    assert (first.get(school.path).status_code, first.post(link).status_code) == (403, 404)


@pytest.mark.not_repeated
def test_homework_that_was_deleted_stays_deleted(back_up, restore):
    school, task = School("Ada"), {"kind": "chapter", "due": str(date.today() + timedelta(days=7))}
    kept, deleted = (
        ok(school.teacher.api(f"groups/{school.id}/tasks", chapter=each, **task))["id"]
        for each in ("poison", "counting")
    )
    backup = back_up()
    assert school.teacher.delete(f"/api/tasks/{deleted}").status_code == 200
    restore(backup)
    assert [task.pk for task in Task.objects.all()] == [kept]


def remove_teacher(school, by, whom):
    form = {"do": "remove", "teacher": whom.player.teaching.get().pk}
    assert by.post(f"{school.path}/settings", form).status_code == 302


@pytest.mark.not_repeated
def test_pupils_who_were_moved_outlive_their_old_class(back_up, restore):
    old = School("Ada\nBo\nCy", name="7A")
    other = School("Bo", old.teacher, "7B")
    backup = back_up()
    new = School("Di", old.teacher, "8A")
    old.change("Ada", "move", to=new.id)
    other.change("Bo", "remove")
    old.change("Bo", "move", to=other.id)
    old.teacher.post(f"{old.path}/delete")
    ada, bo = new.pupils()["Ada"], other.pupils()["Bo"]
    restore(backup)
    assert (new.pupils(), other.pupils()) == ({"Ada": ada}, {"Bo": bo})
    assert (Group.objects.count(), Pupil.objects.count()) == (2, 2)


@pytest.mark.not_repeated
def test_a_moved_pupil_outlives_the_restore_of_too_early_a_backup(back_up, restore):
    monday = back_up()
    old = School("Ada\nBo", name="7A")
    tuesday = back_up("tuesday")
    old.change("Ada", "move", to=School("Di", old.teacher, "8A").id)
    old.teacher.post(f"{old.path}/delete")
    restore(monday)
    restore(tuesday)
    assert [pupil.name for pupil in Pupil.objects.all()] == ["Ada"]


@pytest.mark.not_repeated
@pytest.mark.parametrize("leaves", ["removed", "deleted"])
def test_a_class_left_with_no_teacher_stays_and_gets_a_link(back_up, restore, settings, leaves):
    settings.NETWORK_URL = "http://testserver"
    school, successor = School("Ada"), Person().as_guest()
    backup, first = back_up(), school.teacher
    successor.signed_up("Mr Ramsey").post(school.invitation())
    if leaves == "removed":
        remove_teacher(school, successor, first)
    else:
        first.post("/account/delete", {"password": PASSWORD})
        finish_deleting()
    link = restore(backup).split("this link: ")[1].split()[0]

    assert first.get(school.path).status_code != 200
    school.teacher = Person().signed_up("Mr Ramsey")
    assert school.teacher.get(link).status_code == 200
    assert school.teacher.post(link).url == school.path
    assert list(school.pupils()) == ["Ada"]


@pytest.mark.not_repeated
def test_a_teacher_who_came_back_stays_until_she_is_removed_again(back_up, restore):
    school = School("Ada")
    colleague = school.share_with("Mr Ramsey")
    monday = back_up()
    remove_teacher(school, school.teacher, colleague)
    colleague.post(school.invitation())
    tuesday = back_up("tuesday")
    assert "removed teachers" not in restore(monday)
    assert colleague.get(school.path).status_code == 200
    remove_teacher(school, school.teacher, colleague)
    restore(tuesday)
    assert colleague.get(school.path).status_code == 403
