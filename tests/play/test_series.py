"""Rematches, matches, takebacks and slow games, as they are stored and served."""

import pytest
from django.db.models import F

from game.models import Game
from game.play.actions.sweep import sweep_game
from game.play.queries.games import recorded
from game.referee.terms import DAY_MS
from game.site.clean_up import clean_up
from tests.events.classroom import code_of, ok
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return Person()


@pytest.fixture
def bo():
    return Person()


def send(person, game, type, **fields):
    return person.api(f"games/{game}/messages", type=type, **fields)


def stored(game):
    return ok(Person().get(f"/api/games/{game}"))


def age(ms):
    Game.objects.update(waiting_since=F("waiting_since") - ms)


def test_a_banned_players_offer_is_withdrawn_and_they_cannot_be_offered_one(ada, bo):
    game = ada.resign(ada.game_with(bo))
    ok(send(ada, game, "rematch"))
    new_moderator().rule("ban", ada.player, length="day")
    assert stored(game)["rematch"] == []
    assert code_of(send(bo, game, "rematch")) == "not_allowed"
    assert Game.objects.count() == 1


def test_a_deleted_player_cannot_be_offered_a_rematch_or_left_in_a_match(ada, bo):
    game = ada.game_with(bo, games=4)
    ada.post("/account/delete")
    assert not Game.objects.filter(finished_at=None).exists()
    assert code_of(send(bo, stored(game)["latest"], "rematch")) == "not_allowed"


def test_an_offer_made_during_a_game_is_stored_and_so_is_its_refusal(ada, bo):
    game = ada.game_with(bo)
    ok(send(ada, game, "move", ply=0, line=[0, 1])), ok(send(ada, game, "takeback"))
    assert stored(game)["takeback"] == [0]
    ok(send(bo, game, "decline"))
    assert stored(game)["declined"] == [{"kind": "takeback", "seat": 0, "by": 1}]


def test_a_move_that_is_resent_after_an_undo_is_not_played_again(ada):
    game = ok(ada.api("games", mode="local"))["id"]
    move = {"ply": 0, "line": [0, 1], "revision": 0}
    ok(send(ada, game, "move", **move))
    undone = ok(send(ada, game, "undo", ply=1))
    assert code_of(send(ada, game, "move", **move)) == "stale_ply"
    assert ok(send(ada, game, "move", **move | {"revision": undone["revision"]}))["moves"]


@pytest.mark.parametrize("aid", ["none", "hint", "undo", "preset"])
def test_only_an_unaided_game_counts_in_a_record(ada, aid):
    moves = [[0, 1], [2, 3]] if aid == "preset" else []
    game = ok(ada.api("games", mode="practice", seat=0, moves=moves))["id"]
    if aid == "hint":
        ok(ada.get(f"/api/games/{game}/hint"))
    if aid == "undo":
        ok(send(ada, game, "move", ply=0, line=[0, 1])), ok(send(ada, game, "undo", ply=2))
    ada.resign(game)
    assert recorded(Game.objects.all()).exists() == (aid == "none")


def test_one_link_leads_a_player_to_the_live_game_and_shows_a_watcher_the_way(ada, bo):
    first = ada.resign(ada.game_with(bo, games=4))
    third = stored(ada.resign(stored(first)["next"]))["next"]
    assert stored(first)["latest"] == stored(third)["latest"] == third
    assert stored(third)["match"] == {"games": 4, "number": 3, "over": False, "winner": None}
    assert bo.get(f"/g/{first}").url == f"/g/{third}"
    assert (
        bo.get(f"/g/{first}?replay").status_code == Person().get(f"/g/{first}").status_code == 200
    )


def test_a_slow_game_has_only_its_deadline(ada, bo):
    game = ok(ada.api("games", mode="friend", seat=0, clock={"days": 3}))["id"]
    age(13 * DAY_MS), clean_up()
    ok(bo.api(f"games/{game}/join"))
    for ply, person in enumerate((ada, bo, ada)):
        age(3 * DAY_MS - 60_000), sweep_game(game), clean_up()
        assert code_of(send(person, game, "claim")) == "not_allowed"
        state = ok(send(person, game, "move", ply=ply, line=[ply, 5]))
    assert state["seats"][0]["clock_ms"] == 3 * DAY_MS
    age(3 * DAY_MS + 1_000)
    assert stored(game)["result"] == {"loser": 1, "reason": "timeout", "dots": []}


@pytest.mark.parametrize(
    "options",
    [
        {"clock": {"days": 15}},
        {"clock": {"days": 1, "seconds": 60}},
        {"clock": {}},
        {"games": 3},
        {"games": 2, "variant": "three-players"},
        {"games": 2, "mode": "practice"},
        {"mode": "event"},
    ],
)
def test_options_that_make_no_game_are_refused(ada, options):
    assert code_of(ada.api("games", **{"mode": "friend", **options})) == "bad_request"


def test_a_repeated_request_makes_one_game(ada, bo):
    games = [ok(each.api("games", mode="friend", key="k"))["id"] for each in (ada, ada, bo)]
    assert games[0] == games[1] != games[2]
