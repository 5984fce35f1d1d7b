"""Setting tasks, and the server's check of each kind."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from game.accounts.actions.delete import delete_player
from game.accounts.actions.merge import merge_guest
from game.accounts.queries.personal_data import personal_data
from game.homework.actions import tasks
from game.models import Event, Player, Pupil, Task, Work
from tests.events.classroom import Classroom, code_of, ok
from tests.homework.school import SchoolClass, beat_ai, solve_exercises, solve_puzzle
from tests.learn.support import save
from tests.support.people import Person

pytestmark = pytest.mark.django_db


@pytest.fixture
def school():
    return SchoolClass("Ada", "Bo")


def waiting_tasks(person):
    items = ok(person.get("/api/games")).get("waiting", [])
    return [(item["task_kind"], item["done"]) for item in items if item["kind"] == "task"]


def test_a_chapter_counts_exercises_solved_before_and_after_it_was_set(school):
    ada = school.devices["Ada"]
    solve_exercises(ada, "poison", 1)
    solve_exercises(ada, "counting", 1)
    school.set("chapter", chapter="poison")
    assert (school.done("Ada"), school.done("Bo")) == ([(1, 3)], [(0, 3)])
    wrong = ada.api("progress/course", chapter="poison", number=4, solution="")
    assert (code_of(wrong), school.done("Ada")) == ("bad_request", [(1, 3)])
    solve_exercises(ada, "poison")
    solve_exercises(ada, "poison")
    assert school.done("Ada") == [(3, 3)]


def test_a_pupil_who_moves_in_brings_their_exercises(school):
    other = SchoolClass("Cy", teacher=school.teacher, name="8A")
    solve_exercises(other.devices["Cy"], "poison", 2)
    school.set("chapter", chapter="poison")
    other.change("Cy", "move", to=school.id)
    assert school.done("Cy") == [(2, 3)]


def test_only_new_unaided_puzzles_of_the_grade_or_harder_count(school):
    ada = school.devices["Ada"]
    solve_puzzle(ada, "medium", 1)
    school.set("puzzles", count=2, grade="medium")
    solve_puzzle(ada, "medium", 1)
    solve_puzzle(ada, "easy", 1)
    save(ada, "run", grade="medium", number=2)
    save(ada, "run", grade="medium", number=3, trail="h", skip=False)
    solve_puzzle(ada, "medium", 3)
    ok(ada.api("progress/carry-over", solved=50, easy=60))
    assert code_of(ada.api("progress/run", grade="hard", number=1, solution="AB")) == "bad_request"
    assert school.done("Ada") == [(0, 2)]
    for _ in range(2):
        solve_puzzle(ada, "medium", 4, "xx")
    assert school.done("Ada") == [(1, 2)]
    for number in (1, 2):
        solve_puzzle(ada, "hard", number)
    assert (school.done("Ada"), school.done("Bo")) == ([(2, 2)], [(0, 2)])


def test_only_a_new_unaided_win_at_the_level_or_higher_counts(school):
    ada = school.devices["Ada"]
    beat_ai(ada, "medium")
    school.set("win", level="medium")
    beat_ai(ada, "easy")
    beat_ai(ada, "medium", with_hint=True)
    beat_ai(ada, "medium", moves=[[0, 1]])
    ada.resign(ok(ada.api("games", mode="practice", level="hard", seat=1))["id"])
    assert school.done("Ada") == [(0, 1)]
    beat_ai(ada, "hard")
    assert school.done("Ada") == [(1, 1)]


def test_only_teachers_read_an_answer_and_the_wall_shows_no_name(school):
    task = school.set("question", question="Why <b>no</b> draw?")
    ada, bo = school.devices.values()
    ok(ada.api(f"tasks/{task}/answer", answer="First thought"))
    ok(ada.api(f"tasks/{task}/answer", answer=" Five lines,\r\n\r\ntwo <i>pens</i>\0 "))
    ok(bo.api(f"tasks/{task}/answer", answer="Pigeons"))
    assert ok(school.teacher.get(f"/api/tasks/{task}/answers"))["answers"] == [
        {"name": "Ada", "answer": "Five lines,\ntwo <i>pens</i>"},
        {"name": "Bo", "answer": "Pigeons"},
    ]
    wall = school.teacher.text(f"/tasks/{task}/answers")
    assert "two &lt;i&gt;pens" in wall and "Pigeons" in wall
    assert "Ada" not in wall and "<b>no" not in wall
    chosen = school.teacher.text(f"/tasks/{task}/answers?chosen&player={bo.player.pk}")
    assert "Pigeons" in chosen and "Five lines" not in chosen
    assert "Pigeons" not in school.teacher.text(f"/tasks/{task}/answers?chosen")
    assert "Five lines" in ada.text(f"/tasks/{task}")
    assert "Five lines" not in bo.text(f"/tasks/{task}")


def test_nobody_but_its_teachers_reaches_a_class(school):
    task = school.set("question", question="Why?")
    stranger = SchoolClass("Cy", name="8A")
    here, api = f"/class/{school.id}", f"/api/groups/{school.id}"
    reads = [
        *(f"{here}/{page}" for page in ("homework", "progress", f"progress/{school.ids['Ada']}")),
        *(f"{api}/progress", f"{api}/progress.csv", f"/api/tasks/{task}/answers"),
        *(f"/tasks/{task}/work", f"/tasks/{task}/answers"),
    ]
    assert {school.teacher.get(path).status_code for path in reads} == {200}
    for person in (school.devices["Bo"], stranger.teacher, Person()):
        for path in reads:
            assert person.get(path).status_code in (302, 403, 404), path
        for response in (
            person.api(f"groups/{school.id}/tasks", kind="win", due="2090-01-01"),
            person.api(f"tasks/{task}/due", due="2090-01-01"),
            person.delete(f"/api/tasks/{task}"),
        ):
            assert response.status_code in (403, 404)
    assert code_of(stranger.devices["Cy"].api(f"tasks/{task}/answer", answer="Hi")) == "not_found"
    assert stranger.devices["Cy"].get(f"/tasks/{task}").status_code == 404
    assert (
        stranger.teacher.get(f"/class/{stranger.id}/progress/{school.ids['Ada']}").status_code
        == 404
    )


def test_bad_tasks_and_answers_are_refused(school, monkeypatch):
    for kind, more in (
        ("chapter", {}),
        ("chapter", {"chapter": "coach"}),
        ("puzzles", {"count": 51}),
        ("question", {"question": " \n"}),
        ("question", {"question": "a" * 301}),
        ("win", {"due": "2027-02-30"}),
        ("win", {"due": "9999-12-31"}),
    ):
        assert code_of(school.try_to_set(kind, **more)) == "bad_request", more
    ada, question, win = (
        school.devices["Ada"],
        school.set("question", question="Why?"),
        school.set("win"),
    )
    for task, answer in ((question, ""), (question, "a" * 1001), (win, "I won")):
        assert code_of(ada.api(f"tasks/{task}/answer", answer=answer)) == "bad_request"
    assert not Work.objects.exists()
    monkeypatch.setattr(tasks, "MOST_HOMEWORK", 2)
    assert school.set("win") == win
    assert "the limit is 2" in school.try_to_set("puzzles").json()["error"]["message"]


def test_work_is_late_after_midnight_at_the_school(school):
    task = school.set("question", question="Why?", due="2020-03-01", utc_offset=-300)
    assert Task.objects.get().late_at == datetime(2020, 3, 2, 5, tzinfo=UTC)
    assert ok(school.devices["Ada"].api(f"tasks/{task}/answer", answer="So"))["late"]
    assert "Done late" in school.devices["Ada"].text("/homework")
    assert [row["tasks"][0]["late"] for row in school.grid()["pupils"]] == [True, True]
    ok(school.teacher.api(f"tasks/{task}/due", due="2090-01-01"))
    assert [row["tasks"][0]["late"] for row in school.grid()["pupils"]] == [False, False]


def test_homework_waits_on_a_pupil_until_just_after_it_is_done(school):
    ada = school.devices["Ada"]
    assert "data-awaits" not in ada.text("/")
    puzzles = school.set("puzzles", count=1)
    school.set("win", due="2089-01-01")
    school.set("chapter", chapter="room", due="2020-01-01")
    assert waiting_tasks(ada) == [("win", 0), ("puzzles", 0)]
    assert all(part in ada.text("/") for part in ("data-awaits", "Chapter: Room", "medium AI"))
    for page in ("/homework", "/games"):
        assert "Solve 1 easy puzzle" in ada.text(page) and "Chapter: Room" in ada.text(page)
    assert ada.get(f"/tasks/{puzzles}").url == "/learn/puzzles?grade=easy"
    solve_puzzle(ada, "easy", 1)
    assert waiting_tasks(ada) == [("puzzles", 1), ("win", 0)]
    Work.objects.update(finished_at=timezone.now() - timedelta(minutes=1))
    assert waiting_tasks(ada) == [("win", 0)]
    assert [each["done"] for each in ok(ada.get("/api/tasks"))["tasks"]] == [0, 0, 1]


@pytest.mark.django_db(transaction=True)
def test_an_open_page_hears_of_new_homework(arrive):
    ada, school = arrive(), SchoolClass("Ada")
    ada.person.cookies = school.devices["Ada"].cookies
    socket = ada.follow("me")
    school.set("win")
    assert socket.topic("me", lambda state: "waiting" in state)["waiting"][0]["kind"] == "task"


def test_a_one_off_class_is_sent_a_task_that_counts_until_it_ends():
    room = Classroom("Ada", "Bo")
    body = {"kind": "puzzles", "count": 1, "key": "one"}
    task = ok(room.post(room.host, "tasks", **body))["id"]
    assert ok(room.post(room.host, "tasks", **body))["id"] == task
    assert code_of(room.post("Ada", "tasks", **body)) == "not_allowed"
    room.control("send", task=task)
    solve_puzzle(room.pupils["Ada"], "easy", 1)
    assert [room.member(name)["finished"] for name in room.pupils] == [[f"task:{task}"], []]
    room.control("end")
    solve_puzzle(room.pupils["Bo"], "easy", 1)
    assert Work.objects.count() == 1


def test_a_lessons_task_is_in_the_grid_for_those_who_were_there(school):
    code = school.lesson("Ada").code
    task = ok(school.teacher.api(f"events/{code}/tasks", kind="question", question="Why?"))["id"]
    ok(school.devices["Ada"].api(f"tasks/{task}/answer", answer="So"))
    assert (school.done("Ada"), school.done("Bo")) == ([(1, 1)], [])
    assert "Not in that lesson" in school.teacher.text(f"/class/{school.id}/progress")


def test_homework_that_is_sent_in_a_lesson_reaches_a_visitor_but_only_teachers_read_it(school):
    room, task = school.lesson("Ada"), school.set("question", question="Why?")
    visitor, assistant = Person().as_guest(), Person().as_guest()
    event = Event.objects.get()
    event.members.create(player=visitor.player, name="Cy", name_key="cy")
    event.hosts.create(player=assistant.player)
    wall = f"/tasks/{task}/answers"
    assert assistant.get(wall).status_code == visitor.get(f"/tasks/{task}").status_code == 404
    room.control("send", task=task)
    ok(visitor.api(f"tasks/{task}/answer", answer="Pigeons"))
    assert room.member("Cy")["finished"] == [f"task:{task}"]
    assert "Pigeons" in school.teacher.text(wall)
    for page in (wall, f"/tasks/{task}/work", f"/api/tasks/{task}/answers"):
        assert assistant.get(page).status_code == 404
    assert "data-homework-too" not in assistant.text(f"/j/{room.code}/wall")
    assert "data-homework-too" in school.teacher.text(f"/j/{room.code}/wall")
    room.control("end")
    assert answers_to(task, school.teacher) == {"Cy": "Pigeons"}


def answers_to(task, teacher):
    answers = ok(teacher.get(f"/api/tasks/{task}/answers"))["answers"]
    return {each["name"]: each["answer"] for each in answers}


def test_an_answer_stays_on_its_task_when_the_pupil_moves_but_not_when_removed(school):
    task = school.set("question", question="Why?")
    for pupil in school.devices.values():
        ok(pupil.api(f"tasks/{task}/answer", answer="So"))
    other = SchoolClass("Cy", teacher=school.teacher, name="8A")
    Pupil.objects.filter(name="Ada").update(group=other.id)
    school.change("Bo", "remove")
    assert answers_to(task, school.teacher) == {"Ada": "So"}


@pytest.mark.parametrize("has_account", [False, True])
def test_work_moves_with_a_reclaimed_place_but_an_account_keeps_its_progress(has_account):
    room, spare = Classroom(), Person()
    ada = Person().signed_up("Countess") if has_account else Person()
    ok(room.post(ada, "join", name="Ada"))
    task = ok(room.post(room.host, "tasks", kind="question", question="Why?"))["id"]
    ok(ada.api(f"tasks/{task}/answer", answer="Pigeons"))
    solve_exercises(ada, "room", 1)
    ok(room.post(spare, "reclaim", name="ada"))
    room.control("approve", "Ada")
    assert answers_to(task, room.host) == {"Ada": "Pigeons"}
    assert room.member("Ada")["finished"] == [f"task:{task}"]
    assert (spare.player.name, spare.player.attempts.exists()) == ("Ada", not has_account)


def test_deleting_the_task_that_a_lesson_is_on_brings_everyone_back(school):
    code, task = school.lesson("Ada").code, school.set("win")
    ok(school.teacher.api(f"events/{code}/control", do="send", task=task))
    ok(school.teacher.delete(f"/api/tasks/{task}"))
    assert Event.objects.values_list("activity", "task").get() == ("", None)
    assert (school.done("Ada"), waiting_tasks(school.devices["Ada"])) == ([], [])


def test_work_is_downloaded_with_its_pupil_and_deleted_with_them(school):
    task = school.set("question", question="Why?")
    for name, pupil in school.devices.items():
        ok(pupil.api(f"tasks/{task}/answer", answer=f"Says {name}"))
    ada = school.devices["Ada"].player
    [work] = personal_data(ada)["homework"]["work"]
    assert (work["subject"], work["answer"]) == ("Why?", "Says Ada")
    hers = personal_data(school.teacher.player)["homework"]
    assert ([each["subject"] for each in hers["tasks_set"]], hers["work"]) == (["Why?"], [])
    delete_player(ada)
    assert list(Work.objects.values_list("answer", flat=True)) == ["Says Bo"]
    ok(school.teacher.delete(f"/api/groups/{school.id}"))
    assert not (Task.objects.exists() or Work.objects.exists() or Pupil.objects.exists())


def test_a_merge_keeps_whichever_work_got_further(school):
    guest, owner = Player.objects.create(name="Guest"), school.teacher.player
    for count, guests, owners in ((3, 2, 1), (4, 1, 3), (5, 2, None)):
        task = school.set("puzzles", count=count)
        Work.objects.create(task_id=task, player=guest, done=guests)
        if owners:
            Work.objects.create(task_id=task, player=owner, done=owners)
    merge_guest(guest, owner)
    assert list(owner.work.order_by("task").values_list("done", flat=True)) == [2, 3, 2]
