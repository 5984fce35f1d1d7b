"""Keeps events going. Every process does it, so none of them is needed."""

from contextlib import suppress
from functools import partial

from game.common.refusal import Refusal
from game.events.actions.control import follow_the_clock
from game.events.actions.pair import plan_games, store_games
from game.events.queries import events_due
from game.live.database import Database
from game.live.jobs import Job

_GAMES_AT_ONCE = 25
"""Moves are stored between one helping and the next."""


async def run_events(database: Database) -> None:
    for code, is_time in await database.read(events_due):
        with suppress(Refusal):
            if is_time:
                await database.write(code, partial(follow_the_clock, code))
            plan = await database.read(plan_games, code)
            for start in range(0, len(plan), _GAMES_AT_ONCE):
                helping = plan[start : start + _GAMES_AT_ONCE]
                await database.write(code, partial(store_games, code, helping))


JOBS = [Job(run_events, look_every=0.5)]
