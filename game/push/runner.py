"""Sends the notices that are due. Any number of processes may run it."""

import asyncio
import logging
from collections import Counter
from functools import partial

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.database import Database
from game.live.jobs import Job, in_own_thread
from game.live.loop import spawn
from game.models import PushNotice
from game.push.addresses import service_of
from game.push.delivery import Letter, Outcome, deliver
from game.push.queue import Due, claim, finish, first_due, plan

logger = logging.getLogger(__name__)

AT_ONCE = 32
AT_ONCE_FOR_A_SERVICE = 8
"""So that one which hangs holds up no other."""

_BREATHER_SECONDS = 0.1
_AFTER_AN_OUTAGE_SECONDS = 2


def _deliver(letter: Letter) -> Outcome:
    """A fault's own message may quote the address or its keys."""
    try:
        return deliver(letter)
    except ValueError as failure:
        logger.error(
            "Could not write a notice for %s: %s", letter.to.origin, type(failure).__name__
        )
        return Outcome("refused")


class _Sender:
    def __init__(self) -> None:
        self._services_under_way: dict[int, str] = {}

    def _busy_services(self) -> list[str]:
        counts = Counter(self._services_under_way.values())
        return [service for service, count in counts.items() if count >= AT_ONCE_FOR_A_SERVICE]

    async def __call__(self, database: Database) -> float | None:
        """Each try wakes it again as it ends."""
        now = service_clock.reading()
        first = await database.read(first_due, now, AT_ONCE, self._busy_services())
        for notice in first:
            if notice.due_at > now:
                return max(_BREATHER_SECONDS, (notice.due_at - now) / 1000)
            if len(self._services_under_way) >= AT_ONCE:
                return None
            service = service_of(notice.origin)
            if notice.id not in self._services_under_way and service not in self._busy_services():
                self._services_under_way[notice.id] = service
                spawn(self._try(database, notice))
        return _BREATHER_SECONDS if first else None

    async def _try(self, database: Database, notice: Due) -> None:
        row, now = f"notice {notice.id}", service_clock.reading
        try:
            if await database.write(row, partial(claim, notice, now())):
                planned = await database.read(plan, notice, now())
                letter = planned.letter
                outcome = await in_own_thread(partial(_deliver, letter)) if letter else None
                await database.write(row, partial(finish, notice, planned, outcome, now()))
        except Refusal:
            # The writer has logged the outage. Pausing keeps a full disk from making this spin.
            await asyncio.sleep(_AFTER_AN_OUTAGE_SECONDS)
        finally:
            del self._services_under_way[notice.id]


JOBS = [Job(_Sender(), look_every=30, wakes_on=PushNotice)]
