"""The list of what waits on a player, as `GET /api/games` and `/games` present it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.actions.merge import merge_guest
from game.models import Block, Game
from tests.events.classroom import code_of, ok
from tests.lobby.conftest import ada, bo, wait
from tests.lobby.seeking import draw, make_bot, send, state
from tests.support.people import Person

__all__ = ["ada", "bo", "wait"]

pytestmark = pytest.mark.django_db

SLOW = {"clock": {"days": 3}}
DAY = 86_400


def items(person):
    return ok(person.get("/api/games")).get("waiting", [])


def kinds(*people):
    return [" ".join(item["kind"] for item in items(person)) for person in people]


def challenge(sender, name, **options):
    return ok(sender.api("games", mode="friend", opponent=name, **options))["id"]


def test_a_takeback_asked_after_the_reply_is_announced_and_so_is_its_refusal(ada, bo):
    game = ada.game_with(bo, **SLOW)
    assert kinds(ada, bo) == ["turn", "begun"]
    draw(game, ada, bo, lines=[(0, 1), (2, 3)])
    ok(send(ada, game, "takeback"))
    assert kinds(ada, bo) == ["turn", "takeback"]
    assert "Takeback asked" in bo.text("/games")
    ok(send(bo, game, "decline"))
    assert kinds(ada, bo) == ["takeback_refused", ""]
    assert items(ada)[0]["your_turn"] and "Takeback refused" in ada.text("/games")
    ok(send(ada, game, "seen"))
    assert kinds(ada, bo) == ["turn", ""]


@pytest.mark.parametrize("variant", ["classic", "three-players"])
def test_a_game_on_one_device_is_listed_once(ada, variant):
    game = ok(ada.api("games", mode="local", variant=variant))["id"]
    for ply in range(2):
        assert [each["id"] for each in ok(ada.get("/api/games"))["games"]] == [game]
        ok(send(ada, game, "move", ply=ply, line=[0, ply + 1]))
    assert ada.text("/games").count(f'href="/g/{game}"') == 1


def test_drawing_a_line_refuses_a_takeback_and_the_askers_next_line_reads_that(ada, bo):
    game = ada.game_with(bo, **SLOW)
    draw(game, ada, bo, lines=[(0, 1)])
    ok(send(ada, game, "takeback"))
    ok(send(bo, game, "move", ply=1, line=[2, 3]))
    assert kinds(ada, bo) == ["takeback_refused", ""]
    ok(send(ada, game, "move", ply=2, line=[0, 2]))
    assert kinds(ada, bo) == ["", "turn"]


def test_a_turn_that_comes_back_after_a_takeback_is_a_new_item(ada, bo):
    game = ada.game_with(bo)
    [before] = items(ada)
    draw(game, ada, bo, lines=[(0, 1)])
    ok(send(ada, game, "takeback"))
    ok(send(bo, game, "takeback"))
    [after] = items(ada)
    assert after["kind"] == "turn" and after["key"] != before["key"]


def test_whoever_did_not_end_a_game_is_told_until_they_have_seen_it(ada, bo):
    game = ada.game_with(bo, **SLOW)
    draw(game, ada, bo)
    assert kinds(ada, bo) == ["", "won"]
    assert code_of(send(Person().as_guest(), game, "seen")) == "not_seated"
    assert "data-awaits" in bo.text("/learn") and 'id="waiting"' in bo.text("/games")
    revisions = {ok(send(bo, game, "seen"))["revision"] for _ in range(2)}
    assert (kinds(bo), len(revisions)) == ([""], 1)
    assert 'id="waiting"' not in bo.text("/games")


@pytest.mark.parametrize(
    ("ending", "told"),
    [("decline", ["declined", ""]), ("withdraw", ["", ""]), ("expire", ["expired", ""])],
)
def test_a_challenge_that_ends_is_news_only_to_its_sender(ada, bo, wait, ending, told):
    game = challenge(ada, "Bo")
    assert kinds(ada, bo) == ["", "challenge"]
    if ending == "expire":
        wait(DAY)
        state(ada, game)
    else:
        ok(send(bo if ending == "decline" else ada, game, "decline"))
    assert kinds(ada, bo) == told


def test_a_game_that_is_called_off_or_lost_on_time_is_news(ada, bo, wait):
    ok(send(bo, ada.game_with(bo), "abort"))
    assert kinds(ada, bo) == ["called_off", ""]
    game = ada.game_with(bo, **SLOW)
    draw(game, ada, bo, lines=[(0, 1), (2, 3)])
    wait(4 * DAY)
    state(ada, game)
    assert kinds(ada, bo) == ["lost called_off", "won"]
    Game.objects.update(finished_at=timezone.now() - timedelta(days=15))
    assert kinds(ada, bo) == ["", ""]


def test_a_match_is_news_once_and_as_a_match(ada, bo):
    first = bo.resign(ada.game_with(bo, games=2))
    assert kinds(ada, bo) == ["begun", "turn"]
    ada.resign(state(ada, first)["next"])
    assert [(item["kind"], item["part"]) for item in items(bo)] == [("drawn", "match")]


def test_a_rematch_offer_comes_before_the_result_and_its_refusal_is_news(ada, bo):
    game = ada.resign(ada.game_with(bo))
    ok(send(ada, game, "rematch"))
    assert kinds(ada, bo) == ["", "rematch"]
    ok(send(bo, game, "seen"))
    ok(send(bo, game, "decline"))
    assert kinds(ada, bo) == ["rematch_refused", ""]


def test_the_most_urgent_come_first(ada, bo):
    ended = bo.resign(ada.game_with(bo))
    week, day = (ada.game_with(bo, clock={"days": days}) for days in (7, 1))
    asked, now = challenge(bo, "Ada"), ada.game_with(bo)
    ada.running_streak(0)
    assert [item["game"] for item in items(ada)] == [now, asked, day, week, ended]


def test_a_guest_is_named_as_one_to_an_account(ada):
    guest = Person().as_guest("Cy")
    ok(ada.api("me/challenges", guests=True))
    challenge(guest, "Ada")
    ada.game_with(guest)
    assert [item["others"] for item in items(ada)] == [[{"name": "Cy", "guest": True}]] * 2
    assert items(guest)[0]["others"] == [{"name": "Ada", "guest": False}]


def test_a_request_that_crossed_with_a_block_is_not_listed(ada, bo):
    challenge(ada, "Bo")
    ok(send(ada, bo.resign(ada.game_with(bo)), "rematch"))
    Block.objects.create(blocker=bo.player, blocked=ada.player, name="Ada")
    assert kinds(bo) == [""]


def test_news_follows_a_guest_into_their_account_and_a_bot_gets_none(ada, bo):
    guest = Person().as_guest("Cy")
    bo.resign(bo.game_with(guest))
    merge_guest(guest.player, ada.player)
    ada.resign(ada.game_with(make_bot(bo)))
    assert kinds(ada, bo) == ["won", ""]
