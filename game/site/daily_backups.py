"""Where the daily backups lie, and starting the one that is due."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.utils import timezone

logger = logging.getLogger(__name__)

_PROJECT = Path(__file__).parents[2]
_LONGEST_SECONDS = 6 * 3600
"""One that hangs would otherwise stop every later backup and clean-up."""


def todays_backup() -> Path:
    """Its name is the only record of the schedule, so a restart or a second process sees it."""
    folder: Path = settings.DATA_DIR / "backups"
    return folder / f"sixdots-{timezone.now():%Y-%m-%d}.sqlite3"


def surplus_backups(newest: Path) -> list[Path]:
    """Never `newest`, even if a wrong clock has dated others later."""
    others = set(newest.parent.glob("sixdots-????-??-??.sqlite3")) - {newest}
    return sorted(others, reverse=True)[settings.DAILY_BACKUPS - 1 :]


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
