"""Who is on the rating boards, what reading them costs, and the profile's chart."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from game.models import Rating
from game.ratings.queries import boards
from game.ratings.rules import new_rating, place_on_board
from tests.support.people import Person
from tests.support.rated import account, beat, draw
from tests.support.rated_crowd import add_rated_players

pytestmark = pytest.mark.django_db


def listed(**query):
    rows = Person().get("/api/ratings", query).json()["entries"]
    return [(row["rank"], row["name"], row["rating"]) for row in rows]


def rate(player, rating=1500, *, days_ago=0, **fields):
    stored = new_rating(player.pk, "classic")
    usual = {"deviation": 60, "results": 20, "results_against_people": 10}
    vars(stored).update(usual | fields, rating=rating)
    stored.played_at = timezone.now() - timedelta(days=days_ago)
    place_on_board(stored, player)
    stored.save()


def test_only_established_active_people_are_listed():
    rate(account("Ada"), 1700, days_ago=29)
    rate(account("Bob"), 1800)
    rate(account("Idle"), days_ago=31)
    rate(account("Unsure"), deviation=110)
    rate(account("Unsure again"), deviation=109, days_ago=20)
    rate(account("Bot hunter"), results_against_people=9)
    rate(account("Cheat", is_barred=True))
    rate(account("Robo", is_bot=True), 2000, results_against_people=0)
    assert listed() == [(1, "Bob", 1800), (2, "Ada", 1700)]
    assert listed(board="bots") == [(1, "Robo", 2000)]
    assert listed(variant="big") == []
    assert Person().get("/api/ratings", {"variant": "three-players"}).status_code == 400


def test_playing_gets_a_player_listed_and_the_page_says_what_is_missing():
    ada, rivals = Person().signed_up("Ada"), [account("Bob"), account("Cy")]
    for rival in rivals:
        rate(rival)
    draw(ada.player, account("Robo", is_bot=True))
    draw(ada.player, rivals[0])
    assert "at least 9 more results" in ada.text("/hall-of-fame/ratings")
    for number in range(9):
        assert "Ada" not in [name for _, name, _ in listed()]
        draw(ada.player, rivals[number % 2])
    assert (1, "Ada", 1500) in listed()
    assert "Number 1 on the board" in ada.text("/profile")


def test_pages_and_ones_own_place():
    add_rated_players(60)
    ada = Person().signed_up("<i>Ada</i>")
    rate(ada.player, 0)
    assert [rank for rank, _, _ in listed(page=2)] == list(range(26, 51))
    assert listed(page=3)[-1] == (61, "<i>Ada</i>", 0)
    assert Person().get("/api/ratings", {"page": 10**30}).json() == {"entries": [], "pages": 3}
    page = ada.get("/hall-of-fame/ratings?variant=nonsense")
    assert [row.rank for row in page.context["own_rows"]] == [61]
    assert "<i>" not in page.content.decode()
    assert ada.get("/hall-of-fame/ratings?page=9").context["pager"].number == 3
    assert "Ramsey Bot" in ada.text("/hall-of-fame/bots")


@pytest.mark.not_repeated
def test_a_board_takes_as_many_steps_at_ten_times_the_players(monkeypatch):
    monkeypatch.setattr(boards, "MOST_ROWS", 100)

    def steps():
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 10)
        rows = boards.read_page("people", "classic", 4).rows
        boards.row_of(Rating.objects.get(player=rows[-1].player))
        connection.connection.set_progress_handler(None, 0)
        return len(counted)

    add_rated_players(200)
    few = steps()
    add_rated_players(1800)
    assert steps() < few * 1.1


def test_the_profile_charts_each_variant_for_anyone():
    ada, bob = account("Ada"), account("Bob")
    beat(ada, bob)
    beat(bob, ada)
    page = Person().text(f"/players/{ada.pk}")
    assert "The rating went from 1500 to 1433. Its lowest was 1433, and its highest 1662." in page
    assert "/login?next=/friend%3Fopponent%3DAda" in page
