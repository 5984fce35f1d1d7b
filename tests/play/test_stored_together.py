"""A batch's moves are stored in one go, and each stands or falls by itself."""

import threading

import pytest
from django.db import connection, transaction
from django.utils import timezone

from game.live.clock import service_clock
from game.models import Game, Login, Player
from game.models.player import FOR_GOOD
from game.play.actions.quick_move import _store_moves
from game.play.actions.store import Update, update_games
from game.play.queries.games import load_match
from game.players.actor import Actor
from game.players.credentials import LoginCookie
from game.referee import turns
from game.referee.clocks import clocks_at
from tests.support.people import Person

pytestmark = pytest.mark.django_db(transaction=True)


def first_move(game_id, line=(0, 1)):
    before, now = load_match(game_id), service_clock.now()
    player = Player.objects.get(pk=before.seats[0].player)
    actor = Actor(player, LoginCookie(Login.objects.get(player=player).pk), "en")
    after = turns.draw(before, now, *line, None)._replace(revision=before.revision + 1)
    return Update(before, after, now, actor)


def new_moves(count):
    games = (Person().game_with(Person(), clock={"seconds": 600}) for _ in range(count))
    return [first_move(game) for game in games]


def test_only_a_current_move_by_a_player_who_may_play_is_stored():
    moves = good, stale, banned, logged_out, also_good = new_moves(5)
    Game.objects.filter(pk=stale.before.id).update(revision=7)
    Player.objects.filter(pk=banned.by.id).update(banned_until=FOR_GOOD)
    Player.objects.filter(pk=also_good.by.id).update(banned_until=timezone.now())
    Login.objects.filter(player=logged_out.by.id).delete()
    assert update_games(moves) == [True, False, False, False, True]
    assert [load_match(move.before.id).position.ply for move in moves] == [1, 0, 0, 0, 1]
    assert load_match(good.before.id) == good.after


def test_of_two_moves_for_one_turn_the_one_that_is_acknowledged_is_stored():
    [one] = new_moves(1)
    both = [one, first_move(one.before.id, (2, 3))]
    are_stored = update_games(both)
    assert sorted(are_stored) == [False, True]
    assert load_match(one.before.id) == both[are_stored.index(True)].after


def test_moves_that_change_other_columns_share_a_batch():
    plain, assisted = new_moves(2)
    assisted = assisted._replace(after=assisted.after._replace(is_assisted=True, rewound_at=1))
    assert update_games([plain, assisted]) == [True, True]
    assert [load_match(each.before.id) for each in (plain, assisted)] == [
        plain.after,
        assisted.after,
    ]


def test_a_locked_game_holds_up_no_other():
    locked, free = new_moves(2)
    outcome = []

    def store():
        outcome.extend(update_games([locked, free]))
        connection.close()

    with transaction.atomic():
        Game.objects.select_for_update().get(pk=locked.before.id)
        if connection.vendor == "sqlite":
            # It has one lock for the whole file, which this thread holds.
            assert update_games([locked, free]) == [True, True]
            return
        other = threading.Thread(target=store)
        other.start()
        other.join()
    assert outcome == [False, True]


def test_a_wait_for_the_writer_is_on_neither_clock(monkeypatch):
    [move] = new_moves(1)
    monkeypatch.setattr(service_clock, "now", lambda: move.now + 1_200)
    [stored] = _store_moves([move])
    assert load_match(stored.id) == stored
    assert clocks_at(stored, move.now + 1_200) == clocks_at(move.after, move.now)
    assert stored.waiting_since == move.now + 1_200
