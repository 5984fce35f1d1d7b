"""How the writer treats a batch in which something fails."""

import pytest
from django.db import InterfaceError, InternalError, OperationalError, transaction

from game.common.refusal import Refusal
from game.live.database import Database, _Write
from game.live.loop import LoopInbox
from game.models import Player

pytestmark = pytest.mark.django_db(transaction=True)


def store(database, *works):
    outcomes = database._store([_Write("game", work, None, 0) for work in works])
    return [each.code if isinstance(each, Refusal) else each for each in outcomes]


def add(name):
    return lambda: Player.objects.create(name=name).name


def failing(times, kind=OperationalError):
    failures = [kind("gone")] * times

    def work():
        if failures:
            raise failures.pop()

    return work


def names():
    return sorted(Player.objects.values_list("name", flat=True))


def test_a_write_that_the_database_rejects_does_not_take_its_batch_with_it():
    database = Database(LoopInbox())
    assert store(database, add("Ada"), add(None), add("Bo")) == ["Ada", "unavailable", "Bo"]
    assert names() == ["Ada", "Bo"]
    assert not database.is_failing


@pytest.mark.parametrize("kind", [OperationalError, InterfaceError, InternalError])
def test_a_batch_is_tried_again_and_stored_once(kind):
    assert store(Database(LoopInbox()), add("Ada"), failing(1, kind)) == ["Ada", None]
    assert names() == ["Ada"]


def test_a_batch_that_keeps_failing_stores_nothing():
    database = Database(LoopInbox())
    assert store(database, add("Ada"), failing(2)) == ["unavailable", "unavailable"]
    assert (names(), database.is_failing) == ([], True)
    assert store(database, add("Bo")) == ["Bo"]
    assert not database.is_failing


@pytest.mark.parametrize("failure", [Refusal("full"), KeyError("a bug")], ids=["refusal", "bug"])
def test_nothing_of_a_write_that_raises_is_stored_or_told(failure):
    told = []

    def half_done():
        add("Half")()
        transaction.on_commit(lambda: told.append("Half"))
        raise failure

    def whole():
        transaction.on_commit(lambda: told.append("Ada"))
        return add("Ada")()

    code = getattr(failure, "code", "unavailable")
    assert store(Database(LoopInbox()), whole, half_done, add("Bo")) == ["Ada", code, "Bo"]
    assert (names(), told) == (["Ada", "Bo"], ["Ada"])


def test_the_reader_cannot_write():
    database = Database(LoopInbox())
    with pytest.raises(RuntimeError, match="asked to write"):
        database._read(add("Ada"))
    assert database._read(names) == []


def test_a_run_of_failed_reads_is_logged_once(caplog):
    database = Database(LoopInbox())
    for outages in (1, 2):
        for _ in range(5):
            with pytest.raises(Refusal):
                database._read(failing(2))
        assert database._read(names) == []
        assert caplog.text.count("A read failed") == outages


def test_refusals_that_changed_nothing_do_not_make_the_batch_run_again():
    runs = []

    def refuse():
        raise Refusal("not_your_turn" if Player.objects.exists() else "full")

    def count():
        runs.append(add("Ada")())

    assert store(Database(LoopInbox()), count, refuse, refuse) == [None, *["not_your_turn"] * 2]
    assert runs == ["Ada"]
