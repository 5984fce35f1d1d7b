from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from game.management.storage.access import failures_explained
from game.management.storage.files import is_in_use, scratch_copy
from game.management.storage.replace import replace_data


class Command(BaseCommand):
    help = "Copies the SQLite database in SIXDOTS_DATA_DIR to the PostgreSQL one at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--overwrite", action="store_true", help="even if it has players")

    def handle(self, *args: Any, overwrite: bool, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        with failures_explained(), scratch_copy(settings.SQLITE_FILE) as copy:
            if is_in_use(settings.SQLITE_FILE):
                raise CommandError(
                    "A server is still using the SQLite database, and its next moves would be "
                    "left behind. Stop it, then run this again."
                )
            replace_data(copy, overwrite=overwrite, report=self.stdout.write)
        self.stdout.write(f"Moved and compared every row. {settings.SQLITE_FILE} is unchanged.")
