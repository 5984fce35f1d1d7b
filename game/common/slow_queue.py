"""A bounded queue with one thread, in which those who ask for least go first."""

import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar

from django.db import connections

MOST_WAITING = 200
LONGEST_WAIT_SECONDS = 30

_SWITCH_SECONDS = 0.0005
_SHORT_TURN_SECONDS = 0.004
_TURNS_IN_A_LULL = 3
_LONGEST_GIVING_WAY_SECONDS = 0.1


View = TypeVar("View", bound=Callable[..., Any])
QueueName = Literal["accounts", "study", "hints", "pictures", "data"]
"""Every form that hashes a password is in `accounts`, so that one is hashed at a time."""


class Slowness(NamedTuple):
    queue: QueueName
    when_sent: bool


def slow(queue: QueueName, *, when_sent: bool = False) -> Callable[[View], View]:
    """Marks a view whose requests wait in a queue, away from the threads that answer the others.

    `when_sent` is for a form that is quick to show.
    """

    def mark(view: View) -> View:
        vars(view)["slowness"] = Slowness(queue, when_sent)
        return view

    return mark


class QueueFull(Exception):
    """The work was not started, and never will be."""


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    answer: asyncio.Future[Any]
    network: str
    browser: bytes
    rank: tuple[int, int]
    """How many jobs its browser and its network had here when it came. The lowest goes first."""
    queued_at: float = field(default_factory=time.monotonic)


_running: ContextVar[_Job | None] = ContextVar("slow_job", default=None)


def seconds_since_queued() -> float:
    """For work that can hurry when it is late. Outside a queue it is 0."""
    job = _running.get()
    return time.monotonic() - job.queued_at if job else 0.0


def is_abandoned() -> bool:
    """For long work that can stop halfway."""
    job = _running.get()
    return job is not None and job.answer.cancelled()


class _GilSharing:
    """While slow work runs, a thread that wants the GIL gets it ten times sooner.

    A page or a move gives it up at every query and every write, and waits anew each time.
    """

    def __init__(self) -> None:
        self._jobs = 0
        self._usual_seconds = 0.0

    def add_job(self) -> None:
        if not self._jobs:
            self._usual_seconds = sys.getswitchinterval()
            sys.setswitchinterval(min(self._usual_seconds, _SWITCH_SECONDS))
        self._jobs += 1

    def remove_job(self) -> None:
        self._jobs -= 1
        if not self._jobs:
            sys.setswitchinterval(self._usual_seconds)


_gil = _GilSharing()


class SlowQueue:
    """Use it from the event loop only."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._waiting: list[_Job] = []
        self._started: _Job | None = None

    def submit(self, work: Callable[[], Any], network: str, browser: bytes) -> asyncio.Future[Any]:
        """Cancel the answer to give up the place. It raises `QueueFull` if the place is lost."""
        loop = asyncio.get_running_loop()
        present = (*self._waiting, self._started)
        neighbours = [job.browser for job in present if job and job.network == network]
        rank = neighbours.count(browser), len(neighbours)
        job = _Job(work, loop.create_future(), network, browser, rank)
        self._waiting.append(job)
        patience = loop.call_later(LONGEST_WAIT_SECONDS, self._refuse, job)
        job.answer.add_done_callback(lambda _: patience.cancel())
        job.answer.add_done_callback(lambda _: self._remove(job))
        if len(self._waiting) > MOST_WAITING:
            # Not always the newcomer, or whoever filled the queue would shut everyone else out.
            self._refuse(max(reversed(self._waiting), key=attrgetter("rank")))
        self._start_next()
        return job.answer

    def _remove(self, job: _Job) -> bool:
        if was_waiting := job in self._waiting:
            self._waiting.remove(job)
        return was_waiting

    def _refuse(self, job: _Job) -> None:
        if self._remove(job) and not job.answer.done():
            job.answer.set_exception(QueueFull())

    def _start_next(self) -> None:
        if self._started is None and self._waiting:
            job = self._started = min(self._waiting, key=attrgetter("rank"))
            self._remove(job)
            _gil.add_job()
            _call_in_a_lull(partial(self._hand_to_thread, job))

    def _hand_to_thread(self, job: _Job) -> None:
        outcome = asyncio.get_running_loop().run_in_executor(self._thread, _run, job)
        outcome.add_done_callback(self._finish)

    def _finish(self, outcome: asyncio.Future[Any]) -> None:
        assert self._started is not None
        answer, failure = self._started.answer, outcome.exception()
        self._started = None
        self._start_next()
        _gil.remove_job()
        if self._started is None:
            # Most queues are idle most of the time, and PostgreSQL's connections are few.
            self._thread.submit(connections.close_all)
        if answer.done():
            return
        if failure:
            answer.set_exception(failure)
        else:
            answer.set_result(outcome.result())


def _call_in_a_lull(call: Callable[[], None]) -> None:
    """Lets the event loop first get through a burst of requests, which slow work would drag out."""
    loop, started = asyncio.get_running_loop(), time.perf_counter()

    def time_turn(turn_started: float, short_turns: int) -> None:
        now = time.perf_counter()
        short_turns = short_turns + 1 if now - turn_started < _SHORT_TURN_SECONDS else 0
        if short_turns == _TURNS_IN_A_LULL or now - started > _LONGEST_GIVING_WAY_SECONDS:
            call()
        else:
            loop.call_soon(time_turn, now, short_turns)

    loop.call_soon(time_turn, started, 0)


def _run(job: _Job) -> Any:
    token = _running.set(job)
    try:
        return job.work()
    finally:
        _running.reset(token)
