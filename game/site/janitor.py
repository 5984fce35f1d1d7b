"""Runs the clean-up and the daily backup on a thread, so that there is no cron job to set up."""

import logging
import threading
import time
from collections import Counter
from subprocess import TimeoutExpired

from django.db import connection

from game.common.outages import DATABASE_AWAY
from game.site.clean_up import clean_up
from game.site.daily_backups import back_up_if_due

logger = logging.getLogger(__name__)

_FIRST_AFTER_SECONDS = 2
_EVERY_SECONDS = 3600
_BREATHER_SECONDS = 0.2


def start() -> None:
    threading.Thread(target=_keep_cleaning, name="janitor", daemon=True).start()


def _keep_cleaning() -> None:
    time.sleep(_FIRST_AFTER_SECONDS)
    while True:
        total: Counter[str] = Counter()
        try:
            while deleted := clean_up():
                total += deleted
                time.sleep(_BREATHER_SECONDS)
        except DATABASE_AWAY as failure:
            logger.warning("The clean-up waits for its next round: %r", failure)
        except Exception:
            logger.exception("The clean-up failed")
        finally:
            connection.close()
        if total:
            logger.info("Cleaned up: %s", " ".join(f"{kind}={n}" for kind, n in total.items()))
        try:
            back_up_if_due()
        except (OSError, TimeoutExpired) as failure:
            logger.error("The daily backup did not finish: %r", failure)
        time.sleep(_EVERY_SECONDS)
