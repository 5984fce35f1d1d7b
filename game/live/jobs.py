"""Background work. A feature lists its own as `JOBS` in its `runner.py`.

Every process runs every job, so none of them is needed, and a job must be safe to run twice at
once. What is owed is always in the database: being woken only saves waiting for the next look.
"""

import asyncio
import logging
import math
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple, TypeVar

from django.db import connections
from django.db.models import Model

from game.common.outages import DATABASE_AWAY
from game.common.refusal import Refusal
from game.live.clock import REST_SECONDS
from game.live.database import Database
from game.live.loop import loop_time, spawn
from game.live.news import WorkStored, tell_after_commit

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

_BETWEEN_WAKINGS_SECONDS = 0.25
"""So that a crowd's work is done in rounds."""


class Job(NamedTuple):
    run: Callable[[Database], Awaitable[float | None]]
    """Does what is due. It returns the seconds until more will be, or None if it knows of none."""
    look_every: float = 2.0
    """The longest sleep, since another process or a command may have left work behind.

    While the site rests, it is `REST_SECONDS` at least.
    """
    wakes_on: type[Model] | None = None


def wake_jobs(table: type[Model]) -> None:
    """Once this transaction commits, runs this process's jobs that wake on `table`."""
    tell_after_commit(WorkStored(table))


async def in_own_thread(work: Callable[[], Result]) -> Result:
    """For work that is slow or waits for a lock, which on the writer would hold up moves."""
    outcome: Future[Result] = Future()

    def run() -> None:
        outcome.set_running_or_notify_cancel()
        try:
            outcome.set_result(work())
        except Exception as failure:
            outcome.set_exception(failure)
        finally:
            connections.close_all()

    # A pool's thread would keep the process from stopping until the work was done.
    threading.Thread(target=run, name="job", daemon=True).start()
    return await asyncio.wrap_future(outcome)


class Scheduler:
    """Use it from the event loop only."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._alarms: dict[Job, asyncio.Event] = {}
        self._woken: set[Job] = set()
        self.is_resting = False

    def start(self, *jobs: Job) -> None:
        for job in jobs:
            self._alarms[job] = asyncio.Event()
            spawn(self._keep_running(job))

    def wake(self, table: type[Model]) -> None:
        for job, alarm in self._alarms.items():
            if job.wakes_on is table:
                self._woken.add(job)
                alarm.set()

    def set_resting(self, is_resting: bool) -> None:
        if is_resting != self.is_resting:
            self.is_resting = is_resting
            for alarm in self._alarms.values():
                alarm.set()

    async def _keep_running(self, job: Job) -> None:
        while True:
            self._woken.discard(job)
            due_in = None
            try:
                # The writer logs an outage, and the next look tries again.
                with suppress(Refusal, *DATABASE_AWAY):
                    due_in = await job.run(self._database)
            except Exception:
                logger.exception("A background job failed")
            await self._sleep(job, math.inf if due_in is None else due_in)

    async def _sleep(self, job: Job, due_in: float) -> None:
        """An alarm makes it work out anew how long to sleep."""
        alarm, since = self._alarms[job], loop_time()
        with suppress(TimeoutError):
            while True:
                longest = max(job.look_every, REST_SECONDS if self.is_resting else 0)
                if job in self._woken:
                    longest = min(longest, _BETWEEN_WAKINGS_SECONDS)
                alarm.clear()
                async with asyncio.timeout(since + min(due_in, longest) - loop_time()):
                    await alarm.wait()
