from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from game.management.storage.access import failures_explained, opened_copy
from game.management.storage.replace import replace_data


class Command(BaseCommand):
    help = "Replaces all the data with a backup's. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="written by the backup command")
        parser.add_argument("--overwrite", action="store_true", help="even if there are players")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        with failures_explained(), opened_copy(file) as source:
            count = replace_data(source, overwrite=overwrite)
        self.stdout.write(f"Restored and compared {count} rows from {file}")
