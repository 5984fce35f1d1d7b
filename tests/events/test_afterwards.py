import csv
import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from game.events.spreadsheet import as_text
from game.models import Event, Game, Member
from game.site.clean_up import clean_up
from tests.events.classroom import Classroom, code_of, ok
from tests.learn.games import SWINGS, moves_of
from tests.referee.matches import FIRST_PLAYER_LOSES
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    room = Classroom("Zenobia", "Yusuf")
    room.control("start"), room.pair(), room.draw("Yusuf", *FIRST_PLAYER_LOSES)
    return room


def rows_of(room, **query):
    content = room.host.get(f"/api/events/{room.code}/results.csv", query).content
    assert content.startswith(b"\xef\xbb\xbf")
    delimiter = ";" if query else ","
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def test_the_spreadsheet_has_each_members_score(room):
    for rows in (rows_of(room), rows_of(room, separator="semicolon")):
        assert {
            row["name"]: (int(row["wins"]), int(row["losses"])) for row in rows
        } == room.scores()


def test_names_stay_text_in_the_spreadsheet():
    plain = ["李雷", "مريم", "Zoë", 'Al "Bo", Jr', "a;=1+1", "7B"]
    risky = ["=1+1", "+Ada", "-2+3", "@SUM(A1)", "＝B2", "007", "3/4", "1e5", "TRUE"]
    names = [row["name"] for row in rows_of(Classroom(*plain, *risky))]
    assert names == plain + [f"'{name}" for name in risky]


@pytest.mark.parametrize(
    "name",
    [
        *(
            "May 5",
            "5 May",
            "jan-5",
            "Mar1",
            "Sept. 3",
            "Monday 5 June",
            "June 2027",
            "3 pm",
            "9 a",
        ),
        *("5. März", "5 de mayo", "1 août", "2 Out", "5月5日", "5 مايو", "٥/٥", "R$ 5", "5 €"),
        *("2027-01-05T10:00Z", "WAHR", "Vrai", "#N/A"),
    ],
)
def test_a_name_like_a_date_or_another_value_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["May", "April May", "Maya 5", "7A", "Jo 3", "李雷2", "🙂"])
def test_any_other_name_is_left_as_it_is(name):
    assert as_text(name) == name


def test_review_leads_to_the_last_game_that_was_not_called_off(room):
    played, path = room.game("Yusuf")["id"], f"/j/{room.code}"
    room.ready(), room.pair()
    room.control("end_game", game=room.game("Yusuf")["id"])
    assert re.findall(r"/g/(\w+)/review", room.pupils["Yusuf"].text(path)) == [played]
    assert "Review my last game" not in Person().text(path)


def test_a_member_who_reads_the_results_is_still_taken_to_their_next_game():
    arena = Classroom("Ada", kind="arena")
    arena.pupils["Ada"].cookies["event"] = arena.code
    assert "event-bar" in arena.pupils["Ada"].text(f"/j/{arena.code}/results")
    assert "event-bar" not in arena.pupils["Ada"].text(f"/j/{arena.code}")


def test_nothing_of_a_class_is_seen_from_outside(room):
    game, outsider = room.game("Yusuf")["id"], Person().as_guest()
    for path in ("/g/{}", "/g/{}/review", "/api/games/{}", "/api/games/{}/presence"):
        assert outsider.get(path.format(game)).status_code == 404
        assert room.pupils["Yusuf"].get(path.format(game)).status_code == 200
    for route in ("join", "messages"):
        assert code_of(outsider.api(f"games/{game}/{route}", type="ping")) in ("not_found", "full")
    for path in ("", "/wall", "/results", "/host.svg", "/host/guess"):
        page = outsider.get(f"/j/{room.code}{path}", follow=True).content.decode()
        assert "Zenobia" not in page and Event.objects.get().host_key not in page
    for path in ("/profile", "/games", "/account/data", "/hall-of-fame"):
        assert "Zenobia" not in room.pupils["Yusuf"].text(path)
    moderator, yusuf = new_moderator(), room.pupils["Yusuf"].player.pk
    for path in ("/admin/game/player/", f"/admin/game/player/{yusuf}/change/"):
        assert "Yusuf" not in moderator.get(path, follow=True).text
    assert f"/player/{yusuf}/" not in moderator.text("/admin/game/player/?q=yus")


def test_the_private_link_gives_the_controls_only_with_a_press(room):
    phone, link = Person(), f"/j/{room.code}/host/{Event.objects.get().host_key}"
    opened = phone.get(link)
    assert opened.status_code == 403, "or browsers would suggest the link to the next person"
    page = opened.context["onward"]
    assert link.removeprefix(f"{page}/") not in phone.text(page)
    assert phone.post(page).status_code == 404
    assert "become-host.js" in room.host.text(page), "or the key would stay in the tab's storage"
    assert code_of(room.post(phone, "control", do="pause")) == "not_allowed"
    assert phone.post(f"{link}x").status_code == 404
    phone.post(link), phone.post(link)
    assert ok(room.post(phone, "control", do="pause"))["status"] == "paused"


def test_a_teacher_finds_her_classes_and_deletes_one_at_once(room):
    assert f"/j/{room.code}" in room.host.text("/class")
    assert "will be deleted on" in room.host.text(f"/j/{room.code}/results")
    assert room.pupils["Yusuf"].post(f"/j/{room.code}/delete").status_code == 403
    for _ in range(2):
        assert room.host.post(f"/j/{room.code}/delete").url == "/class"
    assert not (Event.objects.exists() or Member.objects.exists() or Game.objects.exists())


@pytest.mark.parametrize(("days", "left"), [(89, 1), (91, 0)])
def test_a_class_goes_after_ninety_days(room, days, left):
    Event.objects.update(created_at=timezone.now() - timedelta(days=days))
    while clean_up():
        pass
    assert [model.objects.count() for model in (Event, Game, Member)] == [left, left, 2 * left]


def test_a_wrong_code_keeps_the_form_and_says_why():
    for path in ("/join?code=222+222", "/j/222222"):
        response = Person().get(path)
        assert (response.status_code, response.context["typed"]) == (404, "222222")


def test_a_review_counts_for_each_pupil_in_the_walls_colours():
    room = Classroom("Ada", "Bo")
    room.control("start"), room.pair()
    game = room.game("Ada")
    room.draw("Ada", *(move[:2] for move in moves_of(SWINGS)))
    first, second = (
        room.pupils[seat["name"]].get(f"/g/{game['id']}/review").context["page"]
        for seat in game["seats"]
    )
    assert first["pens"] == second["pens"] == [0, 1]
    assert "you 4, Blue 3" in first["steps"][9]["pictures"][0]["text"]
    assert "you 4, Orange 3. After C" in second["steps"][9]["sentences"][1]
