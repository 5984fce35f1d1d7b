"""The work on ratings that a serving process repeats. Any number of processes may run it."""

import asyncio
from functools import partial

from django.db.models import QuerySet

from game.live.clock_gaps import trusted_now
from game.live.database import Database
from game.live.jobs import Job
from game.models import Rating, RatingChange
from game.players.actions.lock import try_lock
from game.ratings.actions.inspect import inspect_next, recount_lapsed, store_findings
from game.ratings.actions.rate import apply_if_free, waiting_changes
from game.ratings.queries.pairs import lapsed_suspects

_BREATHER_SECONDS = 0.05
_RETRY_SECONDS = 0.25
_ROW = "ratings"


async def apply_waiting_results(database: Database) -> float | None:
    if not await database.read(waiting_changes().exists):
        return None
    await database.write(_ROW, apply_if_free)
    return _RETRY_SECONDS


async def inspect_results(database: Database) -> None:
    while sides := await database.read(inspect_next):
        if not await database.write(_ROW, partial(store_findings, sides)):
            return
        await asyncio.sleep(_BREATHER_SECONDS)


async def unlist_idle_players(database: Database) -> None:
    """Reading a board skips them anyway. This keeps it from having ever more to skip."""
    if await database.read(lambda: _lapsed().exists()):
        await database.write(_ROW, lambda: try_lock() and _lapsed().update(board=""))


def _lapsed() -> QuerySet[Rating]:
    return Rating.objects.filter(board__in=("people", "bots"), listed_until__lte=trusted_now())


async def recount_suspects(database: Database) -> None:
    """Those whose oldest odd result has lapsed."""
    while await database.read(lapsed_suspects().exists):
        await database.write(_ROW, recount_lapsed)
        await asyncio.sleep(_RETRY_SECONDS)


JOBS = [
    Job(apply_waiting_results, wakes_on=RatingChange),
    Job(inspect_results),
    Job(unlist_idle_players, look_every=3600),
    Job(recount_suspects, look_every=3600),
]
