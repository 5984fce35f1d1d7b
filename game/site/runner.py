"""Backs up, cleans up and keeps SQLite's log short, so that there is no cron job to set up."""

import asyncio
import logging
import time
from collections import Counter

from game.groups.actions.keeping import warn_of_deletion
from game.live.checkpoints import checkpoint, is_log_long
from game.live.clock import service_clock
from game.live.clock_gaps import trusted_now
from game.live.database import Database
from game.live.jobs import Job, in_own_thread
from game.site.backup_folder import delete_old_safety_copies
from game.site.clean_up import clean_up
from game.site.daily_backups import back_up_if_due

logger = logging.getLogger(__name__)

_AFTER_START_UP_SECONDS = 2
_BREATHER_SECONDS = 0.2


def back_up_then_clean_up() -> None:
    # This records any gap since the last heartbeat.
    service_clock.now()
    if not back_up_if_due():
        return
    warn_of_deletion(trusted_now())
    total: Counter[str] = Counter()
    while deleted := clean_up():
        total += deleted
        time.sleep(_BREATHER_SECONDS)
    if total:
        logger.info("Cleaned up: %s", " ".join(f"{kind}={n}" for kind, n in total.items()))
    delete_old_safety_copies(trusted_now())


async def _keep_house(_database: Database) -> None:
    await asyncio.sleep(_AFTER_START_UP_SECONDS)
    await in_own_thread(back_up_then_clean_up)


async def _shorten_log(_database: Database) -> None:
    if is_log_long():
        await in_own_thread(checkpoint)


JOBS = [Job(_keep_house, look_every=3600), Job(_shorten_log, look_every=0.5)]
