"""The `backups` folder: what its files are called, and which of them have had their time."""

import os
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

SAFETY_COPIES_KEPT = timedelta(days=30)

_DAILY = "sixdots-????-??-??.sqlite3"
_SAFETY = "safety-copy-*.sqlite3*"


def backup_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    return folder


def todays_backup() -> Path:
    """Its name is the only record of the schedule, so a restart or a second process sees it."""
    return backup_folder() / f"sixdots-{timezone.now():%Y-%m-%d}.sqlite3"


def safety_copy(occasion: str) -> Path:
    """Where the data is kept before something that may lose some of it."""
    return backup_folder() / f"safety-copy-{occasion}.sqlite3"


def backups_newest_first() -> list[Path]:
    files = backup_folder().glob("*.sqlite3")
    return sorted(files, key=lambda file: file.stat().st_mtime, reverse=True)


def surplus_daily_backups() -> list[Path]:
    """Those dated after today go first, since a wrong clock must not push out the real ones."""
    today = todays_backup()
    files = sorted(backup_folder().glob(_DAILY), key=lambda file: (file <= today, file))
    return files[: -settings.DAILY_BACKUPS] if settings.DAILY_BACKUPS else []


def delete_old_safety_copies(now: datetime) -> None:
    for file in backup_folder().glob(_SAFETY):
        made_at = file.stat().st_mtime
        if made_at < (now - SAFETY_COPIES_KEPT).timestamp():
            file.unlink(missing_ok=True)
        elif made_at > timezone.now().timestamp():
            # Dated by a clock that was ahead, so its days count from today.
            os.utime(file)
