"""Whatever ends a game, the finisher runs once, and stands or falls with the ending."""

from functools import partial

import pytest

from game.models import Game
from game.play.actions import finish
from game.play.actions.change import change_game, current_match
from game.play.queries.games import recorded
from game.referee import endings
from game.sim.position import Position
from game.sim.variants import CLASSIC
from tests.referee.matches import FIRST_PLAYER_LOSES
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db


@pytest.fixture
def finished(monkeypatch):
    ended = []
    monkeypatch.setattr(finish, "after_finish", [lambda match: ended.append(match.reason)])
    return ended


@pytest.fixture
def table():
    ada, bo = Person(), Person()
    return ada, bo, ada.game_with(bo, clock={"seconds": 5})


def send(person, game, type, **fields):
    return person.api(f"games/{game}/messages", type=type, **fields)


def draw(people, game, lines):
    for ply, line in enumerate(lines):
        assert send(people[ply % 2], game, "move", ply=ply, line=line).status_code == 200


def close_a_triangle(ada, bo, game):
    draw((ada, bo), game, FIRST_PLAYER_LOSES)


def run_out_of_time(ada, bo, game):
    if not current_match(game).is_over:
        draw((ada, bo), game, FIRST_PLAYER_LOSES[:2])
    Game.objects.update(waiting_since=0)
    current_match(game)


ENDINGS = {
    "closed": close_a_triangle,
    "resigned": lambda ada, bo, game: send(ada, game, "resign"),
    "called_off": lambda ada, bo, game: send(bo, game, "abort"),
    "timeout": run_out_of_time,
}


@pytest.mark.parametrize("reason", ENDINGS)
def test_each_ending_runs_the_finisher_once_however_often_it_is_sent(table, finished, reason):
    for _ in range(2):
        ENDINGS[reason](*table)
    assert finished == [reason]


def test_so_do_a_moderator_and_a_deletion(table, finished):
    ada, bo, game = table
    new_moderator().rule("end", game)
    ada.game_with(bo), bo.post("/account/delete")
    assert finished == ["moderator", "resigned"]


def test_so_do_preset_lines_that_leave_the_ai_no_safe_one(finished):
    position = Position.start(CLASSIC)
    while position.safe_moves():
        position = position.play(*position.safe_moves()[0])
    state = Person().api("games", mode="practice", seat=1 - position.turn, moves=position.moves)
    assert (state.json()["start_ply"], finished) == (position.ply, ["closed"])
    assert not recorded(Game.objects.all())


@pytest.mark.django_db(transaction=True)
def test_an_ending_whose_finisher_fails_is_not_stored(table, monkeypatch):
    ada, _, game = table
    monkeypatch.setattr(finish, "after_finish", [lambda match: 1 / 0])
    with pytest.raises(ZeroDivisionError):
        change_game(game, partial(endings.resign, player=ada.player.pk))
    assert current_match(game).status == "playing"
