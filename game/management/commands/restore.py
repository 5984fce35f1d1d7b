import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from game.management.storage.access import failures_explained
from game.management.storage.backup import DRAFT, holding_backup_folder
from game.management.storage.files import scratch_copy, with_side_files
from game.management.storage.replace import replace_data


class Command(BaseCommand):
    help = "Replaces all the data with a backup's. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="written by the backup command; - reads standard input")
        parser.add_argument("--overwrite", action="store_true", help="even if there are players")

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        with failures_explained(), ExitStack() as stack:
            with _as_file(file) as path:
                copy = stack.enter_context(scratch_copy(path))
            replace_data(copy, overwrite=overwrite, report=self.stdout.write)
        self.stdout.write(f"Restored {'the backup' if file == '-' else file}")


@contextmanager
def _as_file(name: str) -> Iterator[Path]:
    """SQLite cannot read a pipe."""
    if name != "-":
        yield Path(name)
        return
    with holding_backup_folder() as folder:
        received = folder / f"standard-input.sqlite3{DRAFT}"
        try:
            received.touch(mode=0o600)
            with received.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
            yield received
        finally:
            for each in with_side_files(received):
                each.unlink()
