from game.play import thinker
from game.sim.position import Position
from game.sim.variants import BIG
from tests.support.services import wait_until


def test_a_search_that_failed_to_load_is_loaded_again(monkeypatch):
    failures, loaded = [OSError("Too many open files")], []

    def prepare(cache):
        if failures:
            raise failures.pop()
        loaded.append(cache)

    monkeypatch.setattr(thinker, "prepare", prepare)
    monkeypatch.setattr(thinker, "RETRY_LOADING_SECONDS", 0)
    under_test = thinker.Thinker(database=None)

    def think():
        return under_test.hint(Position.start(BIG), 0)

    wait_until(lambda: think() and loaded)
    think()
    assert len(loaded) == 1
