from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from game.management.storage.access import failures_explained
from game.management.storage.backup import holding_backup_folder, write_backup
from game.site.backup_folder import safety_copy, surplus_daily_backups, todays_backup


class Command(BaseCommand):
    help = "Makes today's backup if there is none, and deletes the oldest. The server runs this."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--safety-copy", dest="occasion", help="makes that copy instead")

    def handle(self, *args: Any, occasion: str | None, **options: Any) -> None:
        if not (occasion or settings.DAILY_BACKUPS):
            raise CommandError("Set SIXDOTS_DAILY_BACKUPS to the number of backups to keep.")
        file = safety_copy(occasion) if occasion else todays_backup()
        with failures_explained(), holding_backup_folder():
            if not file.exists():
                write_backup(file)
                for old in surplus_daily_backups():
                    old.unlink()
                self.stdout.write(f"Backed up to {file}")
