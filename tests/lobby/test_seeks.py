"""Seeks, from the request to the stored game, and the wait after no-shows."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from game.accounts.actions.delete import delete_player
from game.accounts.actions.merge import merge_guest
from game.accounts.queries.personal_data import personal_data
from game.live.clock import service_clock
from game.lobby.actions.pair import plan_round, store_pairs
from game.lobby.rules import wait_after
from game.models import Block, Game, PairingHistory, Player, Seek
from game.play.actions.sweep import sweep_game
from game.site.clean_up import clean_up
from tests.events.classroom import Classroom, code_of, ok
from tests.lobby.seeking import (
    draw,
    in_seat_order,
    make_bot,
    paired,
    run_round,
    seek,
    send,
    state,
)
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def lobby():
    return ok(Person().get("/api/lobby"))


def test_two_guests_get_one_game_until_it_ends(wait):
    one, other = Person(), Person()
    game = paired(one, other, wait)
    assert seek(other, variant="big") == ok(one.delete("/api/seeks"))["game"] == game
    shown = state(one, game)
    assert (shown["mode"], shown["status"], shown["match"]) == ("paired", "playing", None)
    assert (shown["clock"]["seconds"], shown["terms"]["takebacks"]) == (120, False)
    draw(game, one, other)
    assert seek(one) is None


def test_a_rated_pair_plays_a_match(ada, bo, wait):
    first = paired(ada, bo, wait, rated=True)
    second = draw(first, ada, bo)["next"]
    assert seek(ada, rated=True) == second
    assert in_seat_order(second, ada, bo) == in_seat_order(first, ada, bo)[::-1]
    wait(31)
    assert state(ada, second)["result"]["reason"] == "timeout"


def test_only_seeks_that_fit_are_paired(ada, bo, wait):
    blocked, other_board = Person(), Person()
    played = ada.resign(ada.game_with(blocked))
    ok(ada.api("blocks", game=played, seat=1))
    for _ in range(2):
        seek(ada), seek(blocked), seek(bo, rated=True), seek(other_board, variant="big")
    wait(10)
    run_round()
    assert lobby()["games"] == []
    assert lobby()["seeks"] == [
        {"variant": "big", "rated": False, "waiting": 1},
        {"variant": "classic", "rated": False, "waiting": 2},
        {"variant": "classic", "rated": True, "waiting": 1},
    ]


def test_who_may_not_seek(ada, bo):
    assert code_of(Person().api("seeks", rated=True)) == "not_allowed"
    assert code_of(ada.api("seeks", variant="three-players")) == "bad_request"
    assert code_of(make_bot(bo).api("seeks")) == "not_allowed"


def test_a_seek_lapses_unless_it_is_renewed_or_followed(ada, bo, wait):
    seek(ada), seek(bo, variant="big")
    for _ in range(2):
        wait(10)
        ok(bo.api("poll", topics=["lobby"]))
    run_round()
    assert "seek" not in ok(ada.get("/api/games"))
    assert [pool["variant"] for pool in lobby()["seeks"]] == ["big"]


def ban(person):
    until = timezone.now() + timedelta(days=1)
    Player.objects.filter(pk=person.player.pk).update(banned_until=until)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda person: person.delete("/api/seeks"),
        lambda person: seek(person, variant="big"),
        lambda person: person.api("blocks", name="Bo"),
        lambda person: person.api("seeks/bot"),
        make_bot,
        ban,
    ],
)
def test_a_plan_that_is_out_of_date_stores_nothing(ada, bo, meanwhile):
    seek(ada), seek(bo)
    [pair] = plan_round().pairs
    meanwhile(ada)
    with transaction.atomic():
        store_pairs([pair])
    assert not Game.objects.filter(mode="paired").exists()
    assert Seek.objects.filter(player=bo.player).exists()


def test_rival_plans_and_a_late_seek_pair_nobody_twice(ada, bo):
    cy = Person()
    seek(ada), seek(bo), seek(cy)
    a, b, c = (person.player.pk for person in (ada, bo, cy))
    late = Seek.objects.get(player=a)
    with transaction.atomic():
        store_pairs([(a, a), (a, b), (a, c)])
        store_pairs([(b, a)])
        late.save()
        store_pairs([(a, c)])
    assert Game.objects.count() == 1
    assert list(Seek.objects.values_list("player", flat=True)) == [c]


def test_no_rematch_gives_a_player_two_paired_games(ada, bo, wait):
    first = ada.resign(paired(ada, bo, wait))
    ok(send(ada, first, "rematch"))
    assert paired(ada, Person(), wait)
    assert code_of(send(bo, first, "rematch")) == "not_allowed"


def test_a_house_bot_is_offered_after_fifteen_seconds(ada, wait):
    seek(ada, rated=True)
    wait(10)
    seek(ada, rated=True)
    assert 0 < ok(ada.get("/api/games"))["seek"]["bot"]["in_ms"] <= 5000
    wait(5)
    assert ok(ada.get("/api/games"))["seek"]["bot"] == {
        "name": "Tally Bot",
        "rating": 1500,
        "in_ms": 0,
    }
    game = state(ada, ok(ada.api("seeks/bot"))["game"])
    assert game["rated"] and {seat["name"] for seat in game["seats"]} == {"Ada", "Tally Bot"}
    assert ok(ada.api("seeks/bot"))["game"] is None
    assert lobby()["seeks"] == lobby()["games"] == []


def miss_first_move(absent, wait):
    other = Person()
    game = paired(absent, other, wait)
    if state(other, game)["your_seats"] == [0]:
        ok(send(other, game, "move", ply=0, line=[0, 1]))
    wait(31)
    assert state(other, game)["aborted"] == "timeout"
    assert ok(other.api("seeks")) == ok(other.delete("/api/seeks")) == {"game": None}


def test_repeated_no_shows_earn_a_wait_that_passes(ada, wait):
    miss_first_move(ada, wait)
    miss_first_move(ada, wait)
    refusal = ada.api("seeks").json()["error"]
    assert (refusal["code"], refusal["limit"]) == ("rate_limited", "no-shows")
    assert 0 < refusal["retry_after"] <= 60
    PairingHistory.objects.update(wait_until=timezone.now())
    miss_first_move(ada, wait)
    assert 60 < ada.api("seeks").json()["error"]["retry_after"] <= 120
    assert wait_after(10_000) == timedelta(hours=1)

    PairingHistory.objects.update(played_at=timezone.now() - timedelta(days=2))
    clean_up()
    assert seek(ada) is None


@pytest.mark.parametrize(("is_there", "no_shows"), [(True, 0), (False, 1)])
def test_running_out_of_time_counts_only_for_someone_who_had_left(
    ada, bo, wait, is_there, no_shows
):
    game = paired(ada, bo, wait)
    draw(game, ada, bo, lines=[(0, 1), (2, 3)])
    slow = in_seat_order(game, ada, bo)[0]
    wait(110)
    if is_there:
        ok(send(slow, game, "ping"))
    wait(11)
    assert state(ada, game)["result"]["reason"] == "timeout"
    assert PairingHistory.objects.get(player=slow.player).no_shows == no_shows


def test_the_lobby_lists_only_paired_games_and_public_arenas(ada, bo, wait):
    ada.game_with(bo)
    Classroom(kind="class"), Classroom(kind="arena")
    public = Classroom(kind="arena", host=ada, public=True)
    game = paired(ada, bo, wait)
    assert (lobby()["games"], lobby()["playing"], lobby()["events"]) == ([game], 1, [public.code])


def test_a_merge_sheds_neither_a_wait_nor_a_block(ada, bo, wait):
    guest = Person()
    miss_first_move(guest, wait)
    miss_first_move(guest, wait)
    ok(bo.api("blocks", game=bo.game_with(guest), seat=1))
    ok(guest.api("blocks", name="Ada"))
    ok(guest.api("blocks", name="Bo"))
    merge_guest(guest.player, ada.player)

    assert code_of(ada.api("seeks")) == "rate_limited"
    assert Block.objects.filter(blocker=bo.player, blocked=ada.player).exists()
    downloaded = personal_data(ada.player)["lobby"]
    assert (downloaded["blocked"], downloaded["pairing"]["no_shows"]) == (["Bo"], 2)

    seek(bo)
    delete_player(bo.player)
    assert not Block.objects.exists() and not Seek.objects.exists()


@pytest.mark.parametrize("is_swept", [True, False])
def test_a_rematch_offer_in_a_paired_game_goes_with_its_sender(ada, bo, wait, is_swept):
    game = paired(ada, bo, wait)
    draw(game, ada, bo)
    offered = ok(send(ada, game, "rematch"))["rematch"]
    wait(5)
    assert Game.objects.get(due_at__lte=service_clock.now()).pk == game
    assert sweep_game(game).offering("rematch") == offered
    wait(20)
    if is_swept:
        assert sweep_game(game).offering("rematch") == []
        assert Game.objects.get().due_at is None
    answered = ok(send(bo, game, "rematch"))
    assert (answered["next"], answered["rematch"]) == (None, answered["your_seats"])


def test_a_rematch_that_never_began_is_no_no_show(ada, bo, wait):
    game = paired(ada, bo, wait)
    draw(game, ada, bo)
    rematch = [ok(send(each, game, "rematch"))["next"] for each in (ada, bo)][1]
    wait(31)
    assert state(ada, rematch)["aborted"] == "timeout"
    assert not PairingHistory.objects.filter(no_shows__gt=0).exists()
