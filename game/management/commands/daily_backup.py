import shutil
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from filelock import FileLock, Timeout

from game.management.storage.access import failures_explained
from game.site.daily_backups import surplus_backups, todays_backup


class Command(BaseCommand):
    help = "Makes today's backup if there is none, and deletes the oldest. The server runs this."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DAILY_BACKUPS:
            raise CommandError("Set SIXDOTS_DAILY_BACKUPS to the number of backups to keep.")
        file = todays_backup()
        with failures_explained():
            file.parent.mkdir(mode=0o700, exist_ok=True)
            # Whoever holds the lock is making the same backup.
            with suppress(Timeout), FileLock(file.parent / ".lock", blocking=False):
                if not file.exists():
                    _write(file)
                    for old in surplus_backups(file):
                        old.unlink()
                    self.stdout.write(f"Backed up to {file}")


def _write(file: Path) -> None:
    """By way of one folder, so that whatever a crash left there goes with the next backup."""
    drafts = file.with_name(".unfinished")
    shutil.rmtree(drafts, ignore_errors=True)
    drafts.mkdir()
    call_command("backup", drafts / file.name, stdout=StringIO())
    (drafts / file.name).replace(file)
    drafts.rmdir()
