"""Making a lasting class, its cards, and what its teachers can change."""

import pytest

from game.groups.actions import teachers
from game.models import Group, Player, Pupil
from tests.events.classroom import code_of, ok
from tests.groups.school import School, finish_deleting, name_at
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def numbered(count):
    return "\n".join(f"Pupil {number}" for number in range(count))


def test_only_its_teachers_reach_a_class():
    school = School()
    ada = school.pupils()["Ada Lovelace"]
    pages = ("", "/add", "/cards", "/settings", f"/register/{ada['id']}")
    for page in pages:
        assert "no-store" in school.teacher.get(school.path + page)["Cache-Control"]
    for other in (Person(), Person().as_guest(), Person().signed_up("Eve"), school.seat("Bo Chen")):
        assert code_of(other.get(f"/api/groups/{school.id}")) == "not_allowed"
        assert code_of(other.delete(f"/api/groups/{school.id}")) == "not_allowed"
        assert code_of(other.api(f"groups/{school.id}/pupils/{ada['id']}/card")) == "not_allowed"
        assert {other.get(school.path + page).status_code for page in pages} <= {302, 403}
        other.post(f"{school.path}/delete")
    assert school.pupils()["Ada Lovelace"] == ada
    assert code_of(Person().as_guest().api("groups", name="7B", pupils="Ada")) == "not_allowed"


def test_a_class_takes_100_pupils_and_a_teacher_50_classes():
    school = School(numbered(100))
    too_many = school.teacher.api("groups", name="8B", pupils=numbered(101))
    assert (code_of(too_many), Group.objects.count()) == ("full", 1)
    one_more = school.teacher.post(f"{school.path}/add", {"do": "store", "pupil": "Ada"})
    assert "room for 100 pupils" in one_more.context["problem"]
    for _ in range(49):
        ok(school.teacher.api("groups", name="Another"))
    assert "50 classes" in school.teacher.api("groups", name="8B").json()["error"]["message"]


def test_names_are_shown_before_they_are_stored_and_stored_once():
    teacher = Person().signed_up("Ms Noether")
    form = {"name": "7B", "pupils": "Class 7B\nSam\nSam\nAdmin\n<b>Al</b>"}
    preview = teacher.post("/class/new", {**form, "do": "read"})
    shown = [each.name for each in preview.context["proposed"]]
    assert (shown, Pupil.objects.count()) == (["Sam", "Sam (2)", "Admin", "<b>Al</b>"], 0)
    assert b"<b>Al" not in preview.content
    form |= {"do": "store", "key": preview.context["key"]}
    assert "reserved" in teacher.post("/class/new", {**form, "pupil": shown}).content.decode()
    for _press in range(2):
        cards = teacher.post("/class/new", {**form, "pupil": ["Sam", "Sam B", " "]}, follow=True)
    assert [card["name"] for card in cards.context["cards"]] == ["Sam", "Sam B"]
    assert Pupil.objects.count() == 2


def test_pasting_the_register_again_adds_only_the_newcomers():
    school, form = School(), {"do": "read", "pupils": "ada lovelace\nBo Chen\nCy Wu"}
    preview = school.teacher.post(f"{school.path}/add", form).context
    assert ([each.name for each in preview["proposed"]], len(preview["known"])) == (["Cy Wu"], 2)
    for _press in range(2):
        school.teacher.post(f"{school.path}/add", {"do": "store", "pupil": "Cy Wu"})
    assert list(school.pupils()) == ["Ada Lovelace", "Bo Chen", "Cy Wu"]


def test_a_card_works_however_it_is_typed_and_gives_the_device_back():
    card, device = School().pupils()["Bo Chen"]["card"], Person().as_guest("Tablet")
    wide = "".join(chr(ord(char) + 0xFEE0) for char in card)
    link = f"https://example.org/join/card#{card.replace('-', '')}"
    for typed in (card, f" {card.lower().replace('-', ' ')}\n", wide, link):
        assert ok(device.api("cards", card=typed))["name"] == "Bo Chen"
        assert ok(device.api("leave"))["name"] == "Tablet"
    for wrong in ("", card[:-1], card + "2", "\0"):
        assert code_of(device.api("cards", card=wrong)) == "not_found"


def test_wrong_cards_lock_nobody_out(settings):
    school, device = School(), Person().as_guest()
    settings.RATE_LIMITS = True
    answers = {code_of(device.api("cards", card=f"{each:04}-2222-2222")) for each in range(45)}
    assert answers == {"not_found", "rate_limited"}
    assert name_at(school.seat("Bo Chen", device)) == "Bo Chen"


def test_a_cards_qr_code_alone_lets_nobody_in_and_guesses_at_the_rest_run_out(limited, monkeypatch):
    monkeypatch.setattr("game.groups.views.pupils.qr_markup", str)
    school = School()
    card = school.pupils()["Bo Chen"]["card"]
    link = school.teacher.get(f"{school.path}/cards").context["cards"][1]["qr"]
    assert link.endswith("/join/card#" + card[:9].replace("-", ""))

    def enter(typed):
        return Person().as_guest().api("cards", card=typed)

    for _ in range(16):
        assert "too short" in enter(link).json()["error"]["message"]
        assert ok(enter(link + card[-4:]))["name"] == "Bo Chen"
    guesses = [code_of(enter(f"{link}A{number:03}")) for number in range(16)]
    assert guesses == ["not_found"] * 15 + ["rate_limited"]
    assert code_of(enter(card)) == "rate_limited"
    assert name_at(school.seat("Ada Lovelace")) == "Ada Lovelace"


def test_a_replaced_card_stops_working_everywhere():
    school = School()
    old = school.pupils()["Bo Chen"]
    home = school.seat("Bo Chen", Person().as_guest("Home"), stay=True)
    player = home.player
    new = ok(school.teacher.api(f"groups/{school.id}/pupils/{old['id']}/card"))["card"]
    assert (name_at(home), code_of(home.api("cards", card=old["card"]))) == ("Home", "not_found")
    school.change("Bo Chen", "replace", card=old["card"].replace("-", ""))
    assert ok(home.api("cards", card=new))["id"] == player.pk


def test_a_pupil_is_renamed_moved_and_removed():
    school = School()
    other, device = School("Bo C", school.teacher, "8B"), school.seat("Bo Chen")
    assert "already has" in school.change("Bo Chen", "rename", name="ADA LOVELACE")
    school.change("Bo Chen", "rename", name="Bo C")
    assert "already has" in school.change("Bo C", "move", to=other.id)
    strangers = School(teacher=Person().signed_up("Eve"))
    assert "Only the teachers" in school.change("Bo C", "move", to=strangers.id)
    school.change("Bo C", "rename", name="Bo")
    school.change("Bo", "move", to=other.id)
    assert (list(school.pupils()), name_at(device)) == (["Ada Lovelace"], "Bo")
    card, player = other.pupils()["Bo"]["card"], device.player
    other.change("Bo", "remove")
    assert (name_at(device), code_of(device.api("cards", card=card))) == (None, "not_found")
    finish_deleting()
    assert not Player.objects.filter(pk=player.pk).exists()


def test_an_invitation_works_once_and_a_class_keeps_a_teacher(monkeypatch):
    school, eve = School(), Person().signed_up("Eve")
    link = school.invitation()
    assert eve.get(link).status_code == 200
    colleague = school.share_with("Mr Ramsey")
    assert (colleague.post(link).url, eve.post(link).status_code) == (school.path, 404)
    monkeypatch.setattr(teachers, "MOST_TEACHERS", 2)
    link = school.invitation()
    assert eve.post(link).status_code == 409
    for teacher in Group.objects.get().teachers.order_by("pk"):
        colleague.post(f"{school.path}/settings", {"do": "remove", "teacher": teacher.pk})
    assert school.teacher.post(link).status_code == 404
    assert code_of(school.teacher.get(f"/api/groups/{school.id}")) == "not_allowed"
    assert len(ok(colleague.get(f"/api/groups/{school.id}"))["pupils"]) == 2
