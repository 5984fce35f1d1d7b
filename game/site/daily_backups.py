"""Where the daily backups lie, and starting the one that is due."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from django.conf import settings

from game.site.backup_folder import todays_backup

logger = logging.getLogger(__name__)

_PROJECT = Path(__file__).parents[2]
_LONGEST_SECONDS = 6 * 3600
"""One that hangs would otherwise stop every later backup and clean-up."""


def back_up_if_due() -> None:
    """In a process of its own: copying from PostgreSQL would take Python's lock from moves."""
    if not settings.DAILY_BACKUPS or todays_backup().exists():
        return
    done = subprocess.run(
        [sys.executable, "-P", "-m", "django", "daily_backup"],
        env={**os.environ, "PYTHONPATH": str(_PROJECT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=_LONGEST_SECONDS,
    )
    if done.returncode:
        logger.error("The daily backup failed, and is tried again in an hour. %s", done.stderr)
    elif done.stdout:
        logger.info("%s", done.stdout.strip())
