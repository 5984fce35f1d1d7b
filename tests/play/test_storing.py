"""The one way in which a move reaches its row."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.database import Database, _Write
from game.models import Game, Login, Player
from game.models.columns import columns_of
from game.models.player import FOR_GOOD
from game.play.actions.respond import apply_message
from game.play.messages import MoveMessage
from game.play.queries.games import as_matches, load_match
from game.players.actor import Actor
from game.players.credentials import LoginCookie
from game.referee.clocks import LAG_ALLOWANCE_MS
from game.referee.match import Match
from tests.support.people import Person

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return load_match(Person().game_with(Person(), clock={"seconds": 60}))


def mover(match):
    player = Player.objects.get(pk=match.seats[match.turn].player)
    return Actor(player, LoginCookie(Login.objects.get(player=player).pk), "en")


def move(match, line, *, by=None, arrived_at=None):
    message = MoveMessage(type="move", ply=match.position.ply, line=line)
    return apply_message(match, message, by or mover(match), arrived_at or service_clock.now())


def test_every_field_of_a_match_and_every_column_of_a_game_is_stored(match):
    times = {"due_at", "created_at", "finished_at"}
    three = match._replace(seats=(*match.seats, match.seats[0]))
    assert {*columns_of(three), *times} == {field.attname for field in Game._meta.fields}
    unlike = Match(*(object() for _ in match))
    for name in set(Match._fields) - {"latest_id"}:
        before = match._replace(**{name: getattr(unlike, name)})
        assert columns_of(match, before).keys() > {"turn"}, name


def test_a_move_is_read_back_as_it_was_acknowledged(match):
    after = move(match, (0, 1))
    assert [load_match(match.id)] == as_matches(Game.objects.all()) == [after]


@pytest.mark.parametrize(
    ("end_rights", "code"),
    [
        (lambda: Player.objects.update(banned_until=FOR_GOOD), "banned"),
        (lambda: Login.objects.all().delete(), "not_seated"),
    ],
)
def test_a_move_is_not_stored_for_a_player_who_may_no_longer_play(match, end_rights, code):
    actor = mover(match)
    end_rights()
    with pytest.raises(Refusal, match=code):
        move(match, (0, 1), by=actor)
    assert load_match(match.id) == match


def test_a_ban_that_has_ended_stops_no_move(match):
    Player.objects.update(banned_until=timezone.now())
    assert move(match, (0, 1)).position.ply == 1


def test_of_two_moves_for_one_turn_the_one_that_is_acknowledged_is_stored(match):
    first = move(match, (0, 1))
    with pytest.raises(Refusal, match="stale_ply"):
        move(match, (2, 3))
    assert load_match(match.id) == first


@pytest.mark.parametrize("wait", [1_200, 90_000], ids=["short", "beyond the flag"])
def test_a_wait_for_the_writer_is_on_neither_clock(match, monkeypatch, wait):
    match = move(move(match, (0, 1)), (2, 3))
    arrived_at = match.waiting_since + LAG_ALLOWANCE_MS + 5_000
    monkeypatch.setattr(service_clock, "now", lambda: arrived_at + wait)
    stored = move(match, (4, 5), arrived_at=arrived_at)
    assert load_match(match.id) == stored
    assert (stored.clocks, stored.waiting_since) == ((55_000, 60_000), arrived_at + wait)


def in_one_batch(*moves, actors=None):
    """Each is a match and a line. Returns the outcomes, and how many statements changed games."""
    by = actors or {match.id: mover(match) for match, _ in moves}
    writes = [partial(move, match, line, by=by[match.id]) for match, line in moves]
    with CaptureQueriesContext(connection) as queries:
        outcomes = Database(None)._store([_Write("game", write, None, 0) for write in writes])
    return outcomes, sum("UPDATE game_game" in query["sql"] for query in queries)


def new_matches(count):
    ada, bo = Person(), Person()
    return [load_match(ada.game_with(bo, clock={"seconds": 60})) for _ in range(count)]


def test_the_moves_of_a_batch_share_one_statement():
    stored, statements = in_one_batch(*((match, (0, 1)) for match in new_matches(3)))
    assert [load_match(match.id) for match in stored] == stored
    assert (statements, {match.position.ply for match in stored}) == (1, {1})


@pytest.mark.parametrize("trouble", ["not_seated", "banned", "stale_ply"])
def test_each_move_of_a_batch_stands_or_falls_by_itself(match, trouble):
    one, other = new_matches(2)
    actors = {each.id: mover(each) for each in (one, match, other)}
    if trouble == "not_seated":
        Login.objects.filter(player=actors[match.id].id).delete()
    elif trouble == "banned":
        Player.objects.filter(pk=actors[match.id].id).update(banned_until=FOR_GOOD)
    second = one if trouble == "stale_ply" else match
    moves = (one, (0, 1)), (second, (2, 3)), (other, (0, 1))
    (first, refusal, last), _ = in_one_batch(*moves, actors=actors)
    assert refusal.code == trouble
    assert [load_match(each.id) for each in (one, match, other)] == [first, match, last]
