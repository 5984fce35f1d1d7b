"""Pairs those who seek. Every process does it, so none of them is needed."""

from functools import partial

from game.common.helpings import in_helpings
from game.live.database import Database
from game.live.jobs import Job
from game.lobby.actions.pair import drop_seeks, plan_round, store_pairs
from game.models import Seek

_ROUND_SECONDS = 0.25
SEEKS_ROW = "seeks"
_GAMES_AT_ONCE = 20
"""Moves are stored between one helping and the next."""
_DROPPED_AT_ONCE = 200


async def pair_seekers(database: Database) -> float | None:
    if not await database.read(Seek.objects.exists):
        return None
    pairs, dead = await database.read(plan_round)
    for helping in in_helpings(pairs, _GAMES_AT_ONCE):
        await database.write(SEEKS_ROW, partial(store_pairs, helping))
    if dead:
        await database.write(SEEKS_ROW, partial(drop_seeks, dead[:_DROPPED_AT_ONCE]))
    return _ROUND_SECONDS


JOBS = [Job(pair_seekers, wakes_on=Seek)]
