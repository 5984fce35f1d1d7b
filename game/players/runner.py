"""Ends the sittings whose time is up."""

from game.live.database import Database
from game.live.jobs import Job, in_own_thread
from game.players.actions.sit import end_lapsed_sittings, lapsed_logins


async def end_sittings(database: Database) -> None:
    if await database.read(lapsed_logins().exists):
        await in_own_thread(end_lapsed_sittings)


JOBS = [Job(end_sittings, look_every=30)]
