from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.fame.actions.rank import rerank
from game.fame.queries import boards
from game.models import Entry, Game, Player, Standing
from tests.support.client import error_code
from tests.support.people import Person, board, new_moderator

pytestmark = pytest.mark.django_db


def add_entry(player, streak, **fields):
    number = Game.objects.count()
    game = Game.objects.create(id=f"{number:012}", series=number, waiting_since=0)
    entry = Entry.objects.create(
        game=game, player=player, name=player.name, streak=streak, **fields
    )
    rerank(player.pk)
    return entry


def test_only_the_owner_saves_only_an_ended_streak_of_at_least_one():
    ada, bob = Person().as_guest(), Person().as_guest()
    lost_at_once, lost = ada.ended_streak(0), ada.ended_streak(2)
    won, running = Game.objects.get(next_id=lost).pk, ada.running_streak(1)
    friendly = ada.resign(ada.game_with(bob))

    def refusal(person, game):
        return error_code(person.api("hall-of-fame", game=game, name="Ada"))

    for game in (lost_at_once, won, running, friendly):
        assert refusal(ada, game) == "no_streak"
        assert error_code(ada.get(f"/api/games/{game}/streak")) == "no_streak"
    assert refusal(ada, "nonsense\x00") == "not_found"
    assert refusal(bob, lost) == refusal(Person(), lost) == "not_owner"
    assert board() == []
    assert ada.api("hall-of-fame", game=lost, name="Ada", streak=99).json()["streak"] == 2
    assert refusal(ada, lost) == "already_saved"


def test_an_account_appears_once_and_a_guest_once_per_name():
    account, tablet = Person().signed_up("Ada"), Person().as_guest()
    for wins in (2, 4, 3):
        account.saved_streak(wins, f"Alias {wins}")
    for wins, name in ((1, "Bob"), (4, "Cy"), (2, "BOB")):
        tablet.saved_streak(wins, name)
    assert board() == [(1, "Ada", 4), (2, "Cy", 4), (3, "BOB", 2)]


def test_weeks_start_on_monday_and_days_at_midnight(monkeypatch):
    ada, bob = Player.objects.create(name="Ada"), Player.objects.create(name="Bob")
    monday = datetime(2029, 12, 31, tzinfo=UTC)

    def at(moment):
        monkeypatch.setattr("django.utils.timezone.now", lambda: moment)
        return moment

    add_entry(ada, 9, saved_at=at(monday - timedelta(seconds=1)))
    add_entry(ada, 5, saved_at=at(monday))
    add_entry(bob, 7, saved_at=at(monday + timedelta(hours=23)))
    add_entry(ada, 2, saved_at=at(monday + timedelta(days=1)))
    assert board() == [(1, "Ada", 9), (2, "Bob", 7)]
    assert board(period="week") == [(1, "Bob", 7), (2, "Ada", 5)]
    assert board(period="day") == [(1, "Ada", 2)]

    add_entry(ada, 1, saved_at=at(monday + timedelta(weeks=3)))
    assert board(period="week") == board(period="day") == [(1, "Ada", 1)]
    assert Standing.objects.count() == 4


def test_pages_ranks_and_search_agree_with_a_plain_sort():
    rng = Random(4)
    players = [Player.objects.create(name=f"Pupil {number}") for number in range(90)]
    entries, number = [], 0
    for _ in range(200):
        # Jumps of every size, so that ids cross every width of tally.
        number += rng.choice((1, 1, 1, 100, 30_000))
        entries.append(add_entry(rng.choice(players), rng.randint(1, 3), pk=number))
    for entry in rng.sample(entries, 30):
        entry.is_hidden = True
        entry.save()
        rerank(entry.player_id)
    best = {}
    for entry in sorted(entries, key=lambda entry: (-entry.streak, entry.pk)):
        if not entry.is_hidden:
            best.setdefault(entry.player_id, entry)
    expected = [(rank, each.name, each.streak) for rank, each in enumerate(best.values(), 1)]

    pages = Person().get("/api/hall-of-fame").json()["pages"]
    assert pages == 4
    assert [row for page in range(1, pages + 2) for row in board(page=page)] == expected
    for row, entry in zip(expected, best.values(), strict=True):
        assert boards.own_rows("all", entry.player_id)[0][:3] == row
        assert boards.rank_for(entry.streak, entry.pk) == row[0]
    assert board(q="pupil 1") == [row for row in expected if row[1].startswith("Pupil 1")]
    assert boards.rank_for(2) == 1 + sum(streak >= 2 for *_, streak in expected)


def test_a_page_takes_no_more_queries_however_full_the_board():
    me = Person().as_guest("Me")

    def queries(*paths):
        with CaptureQueriesContext(connection) as made:
            for path in paths:
                me.text(path)
        return len(made)

    me.saved_streak(1, "Me")
    few = queries("/hall-of-fame", "/hall-of-fame?q=m", "/api/hall-of-fame", "/profile")
    for number in range(80):
        add_entry(Player.objects.create(name=f"Mia {number}"), 2 + number % 3)
    me.saved_streak(1, "Me too")
    many = queries("/hall-of-fame?page=3", "/hall-of-fame?q=m", "/api/hall-of-fame", "/profile")
    assert many <= few
    assert [row["rank"] for row in me.get("/api/hall-of-fame").json()["yours"]] == [81, 82]
    assert me.text("/hall-of-fame").count('class="own"') == 2
    assert me.text("/hall-of-fame?page=4").count('class="own"') == 2


@pytest.mark.parametrize("text", ["jose", "JOSÉ O'N", "oneill", " O’Neill "])
def test_search_ignores_case_accents_and_punctuation(text):
    add_entry(Player.objects.create(name="Joan"), 2)
    add_entry(Player.objects.create(name="José O’Neill"), 1)
    assert board(q=text) == [(2, "José O’Neill", 1)]


def test_a_renamed_account_is_found_under_its_new_name_only():
    ada = Person().signed_up("Ada")
    ada.saved_streak(1)
    ada.post("/account", {"name": "Grace"})
    assert (board(q="ada"), board(q="gra")) == ([], [(1, "Grace", 1)])
    assert Person().logged_in("grace").player == ada.player


@pytest.mark.parametrize("query", ["period=year", "page=0", "page=x", "q=" + "a" * 41])
def test_a_bad_query_is_refused_by_the_api_and_forgiven_by_the_page(query):
    assert error_code(Person().get(f"/api/hall-of-fame?{query}")) == "bad_request"
    assert "Hall of Fame" in Person().text(f"/hall-of-fame?{query}")


@pytest.mark.parametrize("query", ["page=" + "9" * 30, "q=%00", "q=%25", "page=999"])
def test_a_far_fetched_query_finds_nothing(query):
    Person().as_guest().saved_streak(1)
    assert Person().get(f"/api/hall-of-fame?{query}").json()["entries"] == []
    assert "Hall of Fame" in Person().text(f"/hall-of-fame?{query}")


def test_an_entry_links_every_game_of_its_streak_and_no_other():
    ada = Person().as_guest()
    other = ada.ended_streak(1)
    entry = ada.saved_streak(3, "Ada")
    page = Person().text(entry.get_absolute_url())
    games = Game.objects.filter(series=entry.game.series)
    assert [f'href="/g/{game.pk}?replay"' in page for game in games] == [True] * 4
    assert other not in page
    assert 'og:title" content="Ada beat the AI 3 times in a row' in page
    assert Person().get(f"/hall-of-fame/{other}").status_code == 404


def test_saving_again_is_refused_with_the_first_answer():
    ada = Person().as_guest()
    game = ada.ended_streak(2)
    first = ada.api("hall-of-fame", game=game, name="Ada").json()
    again = ada.api("hall-of-fame", game=game, name="Other").json()["error"]
    assert (again["code"], again["url"], again["entry"]) == ("already_saved", first["url"], first)


def test_a_streak_says_whether_it_is_on_the_board():
    ada, moderator = Person().signed_up("Ada"), new_moderator()

    def placing(game):
        answer = ada.get(f"/api/games/{game}/streak").json()
        return answer["placing"], answer["best"]

    best = ada.saved_streak(3)
    assert placing(best.game_id) == placing(ada.ended_streak(4)) == ("listed", None)
    for wins in (2, 3):
        game = ada.ended_streak(wins)
        assert placing(game) == ("below_best", 3)
        assert ada.api("hall-of-fame", game=game).json()["placing"] == "below_best"
    assert best.get_absolute_url() in ada.text(f"/hall-of-fame/{game}")

    moderator.rule("hide", best)
    assert (placing(best.game_id), placing(game)) == (("hidden", None), ("listed", None))
    moderator.rule("bar", ada.player)
    assert placing(game) == placing(ada.ended_streak(5)) == ("hidden", None)


@pytest.mark.parametrize("text", ["anna", "muller", "Müller-Sch", "muller schmidt", "schmidt"])
def test_search_matches_from_any_word(text):
    add_entry(Player.objects.create(name="Anna Müller–Schmidt"), 1)
    assert board(q=text) == [(1, "Anna Müller–Schmidt", 1)]


@pytest.mark.parametrize("top", [3, 1_000])
def test_a_crowded_search_has_the_best_matches_and_the_exact_one(monkeypatch, top):
    monkeypatch.setattr(boards, "_READ_FROM_THE_TOP", top)
    for name, streak in (("Samuel Samson", 9), *((f"Sam {n}", 2) for n in range(28)), ("Sam", 1)):
        add_entry(Player.objects.create(name=name), streak)
    assert [rank for rank, *_ in board(q="sam")] == [*range(1, 26), 30]
    assert "?period=week&amp;q=sam" in Person().text("/hall-of-fame?q=sam")
