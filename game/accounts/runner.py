"""Finishes long deletions and merges. Any process may, so a crash only delays them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connections

from game.accounts.actions.delete import delete_some
from game.accounts.actions.merge import BREATHER_SECONDS, merge_some
from game.common.outages import DATABASE_AWAY
from game.live.database import Database
from game.models import Departure
from game.players.actions.lock import one_at_a_time

LOOK_EVERY_SECONDS = 2.0

# Not the writer thread, where waiting for `one_at_a_time` would hold up moves.
_thread = ThreadPoolExecutor(1, "departures")


def take_step() -> bool:
    """Says whether there was anything to do."""
    with one_at_a_time():
        # At random, so that a short departure does not wait for the whole of a long one.
        departure = Departure.objects.select_related("player", "heir").order_by("?").first()
        if departure is None:
            return False
        if departure.heir:
            merge_some(departure.player, departure.heir)
        else:
            delete_some(departure.player)
    return True


async def finish_departures(database: Database) -> None:
    if not await database.read(Departure.objects.exists):
        return
    loop = asyncio.get_running_loop()
    # The writer logs an outage, and the next look tries again.
    with suppress(*DATABASE_AWAY):
        while await loop.run_in_executor(_thread, take_step):
            await asyncio.sleep(BREATHER_SECONDS)
    await loop.run_in_executor(_thread, connections.close_all)
