"""When jobs run, and when the process rests. Time is simulated, so nothing here waits."""

import asyncio
import threading

import pytest

from game.common.refusal import Refusal
from game.live.clock import REST_SECONDS, service_clock
from game.live.jobs import Job, Scheduler, in_own_thread
from game.live.pacemaker import Pacemaker
from game.live.rooms import Rooms
from game.models import Player, Seek
from game.play.topics import GAMES


@pytest.fixture
def simulate(monkeypatch):
    """Runs a coroutine on a loop whose clock jumps to each timer."""
    loop, now = asyncio.new_event_loop(), [0.0]

    def jump(timeout):
        now[0] += timeout
        return []

    monkeypatch.setattr(loop, "time", lambda: now[0])
    monkeypatch.setattr(loop._selector, "select", jump)
    monkeypatch.setattr(service_clock, "may_rest", False)
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        yield runner.run
        monkeypatch.undo()


def recording(runs, *outcomes):
    outcomes = list(outcomes)

    async def run(database):
        runs.append(round(asyncio.get_running_loop().time(), 3))
        outcome = outcomes.pop(0) if outcomes else None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return run


def test_a_job_runs_when_it_is_due_and_at_each_look_even_after_failing(simulate, caplog):
    runs = []

    async def scene():
        job = recording(runs, 0.5, 100, Refusal("unavailable"), KeyError("a bug"))
        Scheduler(None).start(Job(job, look_every=10))
        await asyncio.sleep(35)

    simulate(scene())
    assert runs == [0, 0.5, 10.5, 20.5, 30.5]
    assert caplog.text.count("A background job failed") == 1


def test_a_crowd_wakes_a_job_in_rounds_and_no_other_job(simulate):
    runs, others = [], []

    async def scene():
        scheduler = Scheduler(None)
        scheduler.start(Job(recording(runs), 60, Seek), Job(recording(others), 60, Player))
        await asyncio.sleep(1)
        for _ in range(20):
            scheduler.wake(Seek)
            await asyncio.sleep(0.01)
        await asyncio.sleep(10)

    simulate(scene())
    assert (runs, others) == ([0, 1, 1.25], [0])


class Site:
    """Stands in for the database and the attendance."""

    is_due_soon = False

    def __init__(self):
        self.beats, self.rooms, self.scheduler = [], Rooms([GAMES]), Scheduler(self)
        self.report_alive = recording(self.beats)
        self.pacemaker = Pacemaker(self.rooms, self.scheduler, self)
        self.pacemaker.note_visit()
        self.scheduler.start(Job(self.pacemaker.beat, look_every=0.5))

    async def read(self, query):
        if isinstance(self.is_due_soon, Exception):
            raise self.is_due_soon
        return self.is_due_soon


def test_an_unused_site_rests_until_the_next_visit(simulate):
    async def scene():
        site = Site()
        await asyncio.sleep(130)
        assert service_clock.may_rest
        site.pacemaker.note_visit()
        assert not service_clock.may_rest
        await asyncio.sleep(0.7)
        return site.beats

    assert simulate(scene())[11:] == [5.5, 5.5 + REST_SECONDS, 5.5 + 2 * REST_SECONDS, 130, 130.5]


@pytest.mark.parametrize("why", ["a socket", "a clock", "an outage"])
def test_the_site_does_not_rest_while_it_may_be_needed(simulate, why):
    async def scene():
        site = Site()
        if why == "a socket":
            site.rooms.hold(GAMES, "game")
        else:
            site.is_due_soon = why == "a clock" or Refusal("unavailable")
        await asyncio.sleep(60)
        return site.scheduler.is_resting, service_clock.may_rest

    assert simulate(scene()) == (False, False)


def test_work_in_its_own_thread_answers_or_raises_and_cannot_hold_up_a_stop():
    assert asyncio.run(in_own_thread(threading.current_thread)).daemon
    with pytest.raises(ZeroDivisionError):
        asyncio.run(in_own_thread(lambda: 1 / 0))
