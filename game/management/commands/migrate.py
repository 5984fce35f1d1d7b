from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from game.management.storage.access import failures_explained, migration_lock


class Command(migrate.Command):
    """Django's command, run by one process at a time."""

    def execute(self, *args: Any, **options: Any) -> Any:
        with failures_explained(), migration_lock(connections[options["database"]]):
            return super().execute(*args, **options)
