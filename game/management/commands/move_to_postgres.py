from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from game.live.clock import is_beating
from game.management.storage.access import failures_explained, opened_copy
from game.management.storage.replace import replace_data
from game.models import Heartbeat


class Command(BaseCommand):
    help = "Copies the SQLite database in SIXDOTS_DATA_DIR to the PostgreSQL one at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--overwrite", action="store_true", help="even if it has players")

    def handle(self, *args: Any, overwrite: bool, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        with failures_explained(), opened_copy(settings.SQLITE_FILE) as source:
            if any(map(is_beating, Heartbeat.objects.using(source.alias))):
                raise CommandError(
                    "A server is still using the SQLite database, and its next moves would be "
                    "left behind. Stop it, wait half a minute, then run this again."
                )
            count = replace_data(source, overwrite=overwrite)
        self.stdout.write(f"Moved and compared {count} rows. {settings.SQLITE_FILE} is unchanged.")
