"""A finished event as outsiders meet it: its page, its preview and its spreadsheets."""

import csv
import io
import re

import pytest

from tests.events.classroom import code_of, ok, started
from tests.events.tournament import begun
from tests.groups.school import School
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def sheet(person, room, name):
    response = person.get(f"/api/events/{room.code}/{name}.csv")
    assert response.status_code == 200, response.content
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def played(kind):
    room = started("Ada", "=Bo", kind=kind)
    room.draw("Ada", [0, 1], [2, 3])
    room.lose("=Bo")
    return room


def test_anyone_may_download_an_arena_once_it_has_ended():
    room, outsider = played("arena"), Person()
    for name in ("results", "games"):
        assert code_of(outsider.get(f"/api/events/{room.code}/{name}.csv")) == "not_allowed"
    room.control("end")

    assert [(row["rank"], row["name"]) for row in sheet(outsider, room, "results")] == [
        ("1", "Ada"),
        ("2", "'=Bo"),
    ]
    [game] = sheet(outsider, room, "games")
    assert game[game["winner"]] == "Ada" and {game["first"], game["second"]} == {"Ada", "'=Bo"}
    assert (game["reason"], game["lines"], game["colours"]) == ("resigned", "AB CD", "0 1")


def test_a_class_is_never_published():
    room = played("class")
    room.control("end")
    for person in (Person(), room.pupils["Ada"]):
        for name in ("results", "games"):
            assert code_of(person.get(f"/api/events/{room.code}/{name}.csv")) == "not_allowed"
    assert len(sheet(room.host, room, "games")) == 1


def test_a_download_keeps_what_the_host_has_hidden():
    room, outsider = played("arena"), Person()
    room.control("set", hides_names=True)
    room.control("end")
    assert [row["name"] for row in sheet(outsider, room, "results")] == ["Player 1", "Player 2"]
    assert sheet(outsider, room, "games") == []


def preview_of(page):
    return dict(re.findall(r'property="og:(\w+)"\s+content="([^"]*)"', page))


def test_a_finished_tournaments_link_leads_to_its_record_and_names_its_winner():
    cup, outsider = begun("knock-out", 2), Person()
    cup.draw("Ada", [0, 1], [2, 3])
    won = cup.game("Ada")["id"]
    cup.beat("Bo")

    page = outsider.get(f"/j/{cup.code}", follow=True).content.decode()
    preview = preview_of(page)
    assert preview["title"] == "7B" and preview["description"].startswith("Ada wins!")
    assert f"/g/{won}/preview.png" in preview["image"] and f"/g/{won}?replay" in page
    assert "games.csv" in page and "Delete" not in page

    cup.control("set", hides_names=True)
    page = outsider.get(f"/j/{cup.code}", follow=True).content.decode()
    assert "Player 1 wins!" in preview_of(page)["description"]
    assert "Ada" not in page and won not in page


def test_level_members_share_a_place_on_the_page_and_in_the_spreadsheet():
    league = begun("all-play-all", 3)
    league.control("pause")
    for number in (1, 2, 3):
        league.control("next", round=number)
        first = next(pair for pair in league.line_up() if "-" in pair).split("-")
        scores = (0.5, 1.5) if "Cy" in first else (1, 1)
        ok(league.enter("Cy" if "Cy" in first else first[0], *scores))

    rows = sheet(Person(), league, "results")
    assert [(row["rank"], row["name"], row["points"], row["tie_break_2"]) for row in rows] == [
        ("1", "Ada", "2.5", "4"),
        ("1", "Bo", "2.5", "4"),
        ("3", "Cy", "1", "2.5"),
    ]
    path = f"/api/events/{league.code}/results.csv?separator=semicolon"
    assert '"2,5"' in league.host.get(path).content.decode()
    page = Person().text(f"/j/{league.code}/results")
    assert re.findall(r"<td>(\d)</td>\s*<th", page) == ["1", "1", "3"]
    assert "Joint winners: Ada, Bo" in preview_of(page)["description"] and "2½" in page


def test_only_its_teachers_get_the_form_for_a_classs_tournament():
    school = School()
    path = f"/tournament?group={school.id}"
    assert f'name="group" value="{school.id}"' in school.teacher.text(path)
    assert Person().get(path).status_code == 403
