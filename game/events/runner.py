"""Keeps events going. Every process does it, so none of them is needed."""

from contextlib import suppress
from functools import partial

from game.common.helpings import in_helpings
from game.common.refusal import Refusal
from game.events.actions.control import follow_the_clock
from game.events.actions.pair import plan_games, store_games
from game.events.queries import events_due, seconds_until_next_change
from game.live.database import Database
from game.live.jobs import Job
from game.models import Event

_WHILE_SOMEONE_WAITS_SECONDS = 0.5
_GAMES_AT_ONCE = 25
"""Moves are stored between one helping and the next."""


async def run_events(database: Database) -> float | None:
    due = await database.read(events_due)
    for code, is_time in due:
        with suppress(Refusal):
            if is_time:
                await database.write(code, partial(follow_the_clock, code))
            plan = await database.read(plan_games, code)
            for helping in in_helpings(plan, _GAMES_AT_ONCE):
                await database.write(code, partial(store_games, code, helping))
    return _WHILE_SOMEONE_WAITS_SECONDS if due else await database.read(seconds_until_next_change)


JOBS = [Job(run_events, wakes_on=Event)]
