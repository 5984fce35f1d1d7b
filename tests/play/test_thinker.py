import asyncio
import threading

import pytest

from game.play import preparation, solutions, thinker
from game.play.actions.start import start_game
from game.sim.position import Position
from game.sim.solving import store
from game.sim.variants import BIG, board
from tests.support.people import Person


def test_a_search_that_failed_to_load_is_loaded_again(monkeypatch):
    failures, loaded = [OSError("Too many open files")], []

    def prepare(cache, variant):
        if failures:
            raise failures.pop()
        loaded.append(cache)

    monkeypatch.setattr(thinker, "prepare", prepare)
    monkeypatch.setattr(preparation, "RETRY_SECONDS", 0)
    under_test = thinker.Thinker(database=None)

    assert [under_test.load_search(BIG).exception() for _ in range(3)][1:] == [None, None]
    assert len(loaded) == 1


class Moves:
    """Stands in for the database, and notes the games in which the AI moved."""

    def __init__(self):
        self.games = []

    async def write(self, game_id, change):
        self.games.append(game_id)


def owed(level, variant=BIG):
    player = Person().as_guest().player
    return start_game(player, "practice", Position.start(variant), seat=1, level=level)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.mark.django_db
def test_hard_waits_for_its_search_and_the_other_levels_do_not(monkeypatch):
    compiled, moves, hard, easy = threading.Event(), Moves(), owed("hard"), owed("easy")
    monkeypatch.setattr(thinker, "prepare", lambda cache, variant: compiled.wait(30))

    async def play():
        under_test = thinker.Thinker(moves)
        for match in (hard, easy, hard):
            under_test.consider(match)
        await until(lambda: easy.id in moves.games)
        assert moves.games == [easy.id]
        compiled.set()
        await until(lambda: hard.id in moves.games)

    asyncio.run(play())
    assert moves.games == [easy.id, hard.id]


@pytest.mark.django_db
def test_hard_plays_on_only_after_its_search_has_failed_to_load_several_times(monkeypatch):
    tries, moves, hard = [], Moves(), owed("hard")

    def prepare(cache, variant):
        tries.append(list(moves.games))
        raise OSError("Too many open files")

    monkeypatch.setattr(thinker, "prepare", prepare)
    monkeypatch.setattr(preparation, "RETRY_SECONDS", 0)
    under_test = thinker.Thinker(moves)
    asyncio.run(until(lambda: under_test.consider(hard) or moves.games))
    assert tries[: thinker.LOADS_WAITED_FOR] == [[]] * thinker.LOADS_WAITED_FOR


@pytest.mark.django_db
def test_hard_plays_on_only_after_its_table_has_failed_several_times(monkeypatch):
    tries, moves, hard = [], Moves(), owed("hard", board(7, "make", "four"))

    def load_or_solve(*arguments):
        tries.append(arguments)
        raise OSError("Too many open files")

    monkeypatch.setattr(store, "load_or_solve", load_or_solve)
    monkeypatch.setattr(solutions, "_solving", {})
    monkeypatch.setattr(preparation, "RETRY_SECONDS", 0)
    monkeypatch.setattr("game.sim.opponents.solver_for", None)
    under_test = thinker.Thinker(moves)
    asyncio.run(until(lambda: under_test.consider(hard) or moves.games))
    assert len(tries) >= thinker.LOADS_WAITED_FOR
