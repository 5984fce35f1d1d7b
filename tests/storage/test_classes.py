"""A restore brings a lasting class back, but nothing in it that a teacher has ended since."""

from datetime import date, timedelta

import pytest

from game.models import Group, Task
from tests.events.classroom import code_of, ok
from tests.groups.school import School, name_at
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
