import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from game.management.storage.access import failures_explained
from game.management.storage.backup import write_backup


class Command(BaseCommand):
    help = "Writes one moment of all the data to a SQLite file, while the site runs."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="must not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} already exists. Choose another name.")
        if not os.access(file.parent, os.W_OK):
            raise CommandError(f"Cannot write in {file.parent}. Choose another folder.")
        with failures_explained():
            write_backup(file)
        self.stdout.write(f"Backed up to {file}")
