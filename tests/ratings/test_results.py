"""Applying results, and working them out again."""

from datetime import timedelta
from functools import partial
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.accounts.actions.delete import delete_player
from game.models import Rating, RatingChange
from game.play.actions.change import change_game
from game.ratings.actions import rate
from game.ratings.actions.recompute import recompute
from game.ratings.actions.refund import refund_opponents, withdraw_refunds
from game.ratings.queries.current import explain, kind_of_result, ratings_of
from game.referee import endings
from game.sim.house_bots import HOUSE_BOTS
from game.sim.variants import BIG, CLASSIC
from game.site.clean_up import clean_up
from tests.support.people import Person
from tests.support.rated import account, beat, draw, lose, rating, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return account("Ada")


@pytest.fixture
def bob():
    return account("Bob")


@pytest.fixture
def pass_days(monkeypatch):
    def move_on(days):
        later = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)
        monkeypatch.setattr("game.site.clean_up.trusted_now", lambda: later)

    return move_on


def card(match):
    return Person().get(f"/api/games/{match.id}/ratings").json()


def test_a_match_counts_once_when_its_last_game_ends(ada, bob):
    second = lose(start_match(ada, bob), bob)
    assert not Rating.objects.exists()
    new = {"rating": 1500, "provisional": True, "change": None}
    assert card(second) == {"status": "unfinished", "reason": None, "seats": [new, new]}

    last = lose(second, bob)
    rate.apply_waiting()
    found = ratings_of([ada.pk, bob.pk, 0], "classic")
    assert found == pytest.approx({ada.pk: 1662.3, bob.pk: 1337.7, 0: 1500}, abs=0.05)
    assert ratings_of([ada.pk], "big") == {ada.pk: 1500}
    assert card(last)["status"] == "rated"
    assert card(last)["seats"] == [
        {"rating": 1338, "provisional": True, "change": -162},
        {"rating": 1662, "provisional": True, "change": 162},
    ]


def test_one_win_each_is_a_draw_and_a_large_board_takes_one_game(ada, bob):
    assert [seat["change"] for seat in card(draw(ada, bob))["seats"]] == [0, 0]
    assert beat(bob, ada, BIG).round == 0
    assert (rating(bob), round(rating(bob, "big"))) == (1500, 1662)


def test_leaving_loses_what_remains_and_calling_off_counts_for_nothing(ada, bob):
    called_off = change_game(start_match(ada, bob).id, partial(endings.abort, player=ada.pk))
    assert card(called_off)["status"] == "unrated"
    assert not RatingChange.objects.exists()
    leave = partial(endings.end, reason="abandoned", loser=0, by=0)
    change_game(start_match(ada, bob).id, leave)
    assert round(rating(ada)) == 1338


def test_an_unrated_game_changes_nothing():
    ada, bob = Person().signed_up("Ada"), Person().as_guest()
    game = ada.resign(ada.game_with(bob))
    assert not RatingChange.objects.exists()
    answer = ada.get(f"/api/games/{game}/ratings").json()
    assert answer["status"] == "unrated" and answer["seats"][1] is None


def test_me_has_an_accounts_ratings(bob):
    ada = Person().signed_up("Ada")
    beat(ada.player, bob)
    ratings = ada.get("/api/me").json()["ratings"]
    assert ratings["classic"] == {"rating": 1662, "deviation": 290, "provisional": True}
    assert ratings["big"] == {"rating": 1500, "deviation": 350, "provisional": True}
    assert "three-players" not in ratings
    assert Person().as_guest().get("/api/me").json()["ratings"] == {}


def test_a_result_waits_while_the_lock_is_taken(ada, bob, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(rate, "try_lock", lambda: False)
        waiting = beat(ada, bob)
    assert card(waiting)["status"] == "waiting" and not Rating.objects.exists()
    beat(bob, ada)
    assert card(waiting)["seats"][1]["change"] == 162
    assert [each.results for each in Rating.objects.all()] == [2, 2]


def test_the_same_two_get_ten_results_a_day(ada, bob, pass_days):
    def why_unrated(one, other):
        return explain(kind_of_result(one, other, "", timezone.now()))

    for number in range(10):
        assert why_unrated(ada, bob) is None
        beat(ada, bob, BIG if number % 2 else CLASSIC)
    before = rating(ada)
    eleventh = card(beat(ada, bob))
    assert eleventh["status"] == "unrated" and "10 rated results" in eleventh["reason"]
    assert rating(ada) == before and why_unrated(bob, ada) == eleventh["reason"]
    assert card(beat(ada, account("Cy")))["status"] == "rated"
    pass_days(1.01)
    assert card(beat(ada, bob))["status"] == "rated"

    pass_days(30)
    assert clean_up()["uncounted_results"] == 2
    assert recompute() == []


def test_a_house_bot_is_a_fixed_opponent_and_no_person():
    ada = Person().signed_up("Ada")
    bot = HOUSE_BOTS["ramsey"]
    made = ada.api("games", mode="friend", opponent=bot.name, rated=True).json()
    ada.resign(made["id"])
    for game in ada.get("/api/games").json()["games"]:
        ada.resign(game["id"])
    [side] = RatingChange.objects.all()
    assert (side.opponent_rating, side.opponent_deviation) == (bot.rating("classic"), 45)
    stored = Rating.objects.get()
    assert (stored.results, stored.results_against_people) == (1, 0) and stored.rating < 1500
    seats = ada.get(f"/api/games/{side.game}/ratings").json()["seats"]
    assert {"rating": bot.rating("classic"), "provisional": False, "change": None} in seats
    assert recompute() == []


def test_deleting_an_account_loses_its_match_and_leaves_the_opponents_history(ada, bob):
    start_match(ada, bob)
    delete_player(bob)
    assert round(rating(ada)) == 1662
    assert list(RatingChange.objects.values_list("player", "opponent")) == [(ada.pk, None)]
    assert Rating.objects.count() == 1


def test_every_rating_follows_from_the_results_after_deletions_and_refunds(pass_days):
    random = Random(5)
    players = [account(f"Player {number}", is_bot=number == 0) for number in range(6)]
    for number in range(40):
        one, other = random.sample(players, 2)
        random.choice([beat, draw, partial(beat, variant=BIG)])(one, other)
        pass_days(random.expovariate(0.2))
        if number == 15:
            assert refund_opponents(players[1]) and refund_opponents(players[2])
        if number == 20:
            withdraw_refunds(players[2])
        if number == 25:
            delete_player(players.pop(1))
    assert recompute() == []

    right = rating(players[0])
    Rating.objects.filter(player=players[0], variant="classic").update(rating=right + 1e-9)
    Rating.objects.filter(player=players[1], variant="classic").delete()
    with pytest.raises(CommandError, match="--store"):
        call_command("recompute_ratings", stdout=StringIO())
    assert len(recompute()) == 2
    call_command("recompute_ratings", "--store", stdout=StringIO())
    assert rating(players[0]) == right and recompute() == []


def test_the_download_has_ratings_and_results(bob):
    ada = Person().signed_up("Ada")
    last = beat(ada.player, bob)
    data = ada.get("/account/data").json()
    assert [(each["variant"], round(each["rating"])) for each in data["ratings"]] == [
        ("classic", 1662)
    ]
    [change] = data["rating_changes"]
    assert (change["game"], change["opponent_name"], change["score"]) == (last.id, "Bob", 1)
