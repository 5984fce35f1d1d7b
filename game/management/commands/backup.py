import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from game.common.time_outs import lift_time_outs
from game.management.storage.access import failures_explained, opened, snapshot
from game.management.storage.tables import copy_tables


class Command(BaseCommand):
    help = "Writes one moment of all the data to a SQLite file, while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="must not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} already exists. Choose another name.")
        if not os.access(file.parent, os.W_OK):
            raise CommandError(f"Cannot write in {file.parent}. Choose another folder.")
        # The file gets its name only once it is whole.
        with failures_explained(), TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder) / "draft.sqlite3"
            _write(draft)
            draft.chmod(0o600)
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(file)
        self.stdout.write(f"Backed up to {file}")


def _write(path: Path) -> None:
    site = connections[DEFAULT_DB_ALIAS]
    if site.vendor == "sqlite":
        live = Path(site.settings_dict["NAME"])
        if not live.exists():
            raise CommandError(f"There is no {live}. Set SIXDOTS_DATA_DIR as the server has it.")
        snapshot(live, path)
        return
    with opened(path) as file, transaction.atomic(), transaction.atomic(file.alias):
        with site.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        lift_time_outs(site)
        copy_tables(site, file)
