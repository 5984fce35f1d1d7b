"""The list of a player's games, and who is given the notice of their turn."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from game.accounts.actions.delete import delete_player
from game.live.clock import service_clock
from game.models import Game
from game.play.queries.games import load_match
from game.referee import clocks
from tests.events.conftest import wait
from tests.support.people import Person

__all__ = ["wait"]

pytestmark = pytest.mark.django_db


def slow_game(player, friend, seat=0, days=3):
    game = player.api("games", mode="friend", seat=seat, clock={"days": days}).json()["id"]
    assert friend.api(f"games/{game}/join").status_code == 200
    return game


def send(player, game, kind):
    answer = player.api(f"games/{game}/messages", type=kind)
    assert answer.status_code == 200, answer.json()
    return answer.json()


def listed(player, query=""):
    return re.findall(r'<li>\s*<a href="/g/([^"]+)"', player.text(f"/games{query}"))


@pytest.mark.parametrize(
    ("seconds_gone", "left"),
    [(1, "3 days"), (600, "2 days, 23 hours"), (3 * 86_400 - 90, "1 minute")],
)
def test_the_time_left_drops_no_part_of_a_day(monkeypatch, seconds_gone, left):
    player = Person().as_guest("Ann")
    match = load_match(slow_game(player, Person().as_guest("Sam"), 0))
    now = clocks.deadline(match) - 3 * 86_400_000 + seconds_gone * 1000
    monkeypatch.setattr(service_clock, "reading", lambda: now)
    assert f">{left} left<" in player.text("/games").replace("\xa0", " ")


def test_games_that_wait_on_the_player_come_first_with_dates_and_time_left():
    player, friend = Person().as_guest("Ann"), Person().as_guest("Sam")
    theirs, mine, ended = (slow_game(player, friend, seat) for seat in (1, 0, 0))
    player.resign(ended)
    now = timezone.now()
    Game.objects.filter(id=mine).update(created_at=now - timedelta(days=2, hours=5))
    Game.objects.filter(id=ended).update(finished_at=now.replace(year=2024, month=3, day=9))
    assert listed(player) == [mine, theirs, f"{ended}?replay"]
    rows = player.text("/games").replace("\xa0", " ").split('<a href="/g/')[1:]
    assert re.search("Started 2 days ago.*(3 days|2 days, 23 hours) left.*Your turn", rows[0], re.S)
    assert "Their turn" in rows[1]
    assert "Ended on 9 Mar 2024" in strip_tags(rows[2])


def test_the_last_game_of_a_match_gives_its_result_with_any_games_that_were_left(wait):
    player, friend = Person().as_guest("Ann"), Person().as_guest("Sam")
    first = player.resign(player.game_with(friend, games=4))
    assert "Match" not in player.text("/games")
    wait(61)
    send(player, Game.objects.get(id=first).next_id, "claim")
    assert re.findall(r"Match \w+ \d–\d", player.text("/games") + friend.text("/games")) == [
        "Match won 3–1",
        "Match lost 1–3",
    ]


def test_200_slow_games_take_the_same_queries_as_20():
    player = Person().as_guest("Ann")
    row = Game.objects.filter(id=slow_game(player, Person().as_guest("Sam"))).values().get()

    def cost(total):
        ids = [f"{number:012}" for number in range(Game.objects.count(), total)]
        Game.objects.bulk_create(Game(**{**row, "id": each, "series": each}) for each in ids)
        with CaptureQueriesContext(connection) as queries:
            listed(player)
        return len(queries)

    few = cost(20)
    assert cost(200) == few
    pages = [listed(player, f"?waiting_page={number}") for number in range(1, 11)]
    assert len({game for page in pages for game in page}) == 200
    assert listed(player, "?waiting_page=99") == pages[-1]
    assert listed(player, "?waiting_page=x") == pages[0]


def test_only_a_player_with_something_to_wait_for_follows_their_games():
    player, friend = Person().as_guest("Ann"), Person().as_guest("Sam")

    def follows(path="/"):
        return "data-awaits" in player.text(path)

    player.api("games", mode="practice")
    assert "turn-notice" not in player.text("/")
    game = slow_game(player, friend)
    assert follows()
    assert not follows(f"/g/{game}"), "that page has the game's own socket"
    player.resign(game)
    assert follows(f"/g/{game}/review"), "a rematch may begin"
    Game.objects.update(finished_at=timezone.now() - timedelta(hours=2))
    assert not follows()
    send(player, game, "rematch")
    assert follows()


def test_the_games_of_an_event_at_one_sitting_are_left_to_its_own_pages():
    player = Person().as_guest("Ann")
    game = slow_game(player, Person().as_guest("Sam"))
    Game.objects.update(mode="event", event="ABCDEF", terms='{"event": "ABCDEF"}')
    assert listed(player) == [game]
    Game.objects.update(clock_seconds=300)
    assert listed(player) == []
    assert "data-awaits" not in player.text("/")


def offered_to(player):
    return [game["id"] for game in player.get("/api/games").json().get("rematches", [])]


def test_a_rematch_offer_is_listed_for_whoever_has_to_answer_it_while_it_is_open():
    player, friend = Person().as_guest("Ann"), Person().as_guest("Sam")
    game = player.resign(slow_game(player, friend))
    for answerer, answer in ((friend, "decline"), (player, "decline"), (player, "rematch")):
        assert offered_to(player) == []
        assert "Rematch offered" not in player.text("/games")
        send(friend, game, "rematch")
        assert (offered_to(player), offered_to(friend)) == ([game], [])
        assert "Rematch offered" in player.text("/games")
        send(answerer, game, answer)
    assert offered_to(player) == []


def test_a_rematch_offer_is_news_for_an_hour_or_after_a_slow_game_for_two_weeks():
    player, friend = Person().as_guest("Ann"), Person().as_guest("Sam")
    slow, quick = player.resign(slow_game(player, friend)), player.resign(player.game_with(friend))
    for game in (slow, quick):
        send(friend, game, "rematch")
    assert offered_to(player) == [quick, slow]
    for hours, expected in ((2, [slow]), (13 * 24, [slow]), (15 * 24, [])):
        Game.objects.update(finished_at=timezone.now() - timedelta(hours=hours))
        assert offered_to(player) == expected


def test_no_rematch_is_on_offer_with_a_deleted_player():
    player, friend = Person().as_guest("Ann"), Person().as_guest("Sam")
    game = player.resign(slow_game(player, friend))
    assert send(friend, game, "rematch")["terms"]["rematch"]
    delete_player(friend.player)
    assert offered_to(player) == []
    assert not player.get(f"/api/games/{game}").json()["terms"]["rematch"]
