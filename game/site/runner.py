"""Runs the clean-up and the daily backup, so that there is no cron job to set up."""

import logging
import time
from collections import Counter
from subprocess import TimeoutExpired

from game.live.jobs import Job, in_own_thread
from game.site.clean_up import clean_up
from game.site.daily_backups import back_up_if_due

logger = logging.getLogger(__name__)

_AFTER_START_UP_SECONDS = 2
_BREATHER_SECONDS = 0.2


def _clean_up() -> None:
    time.sleep(_AFTER_START_UP_SECONDS)
    total: Counter[str] = Counter()
    while deleted := clean_up():
        total += deleted
        time.sleep(_BREATHER_SECONDS)
    if total:
        logger.info("Cleaned up: %s", " ".join(f"{kind}={n}" for kind, n in total.items()))


def _back_up() -> None:
    time.sleep(_AFTER_START_UP_SECONDS)
    try:
        back_up_if_due()
    except (OSError, TimeoutExpired) as failure:
        logger.error("The daily backup did not finish: %r", failure)


JOBS = [
    Job(lambda _: in_own_thread(_clean_up), look_every=3600),
    Job(lambda _: in_own_thread(_back_up), look_every=3600),
]
