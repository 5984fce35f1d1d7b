import shlex
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection

from game.management.storage.access import failures_explained, migration_lock
from game.management.storage.backup import holding_backup_folder, write_backup
from game.management.storage.versions import (
    applied_to,
    create_tables,
    is_newer,
    known_migrations,
    newest_usable_backup,
)
from game.site.backup_folder import safety_copy

_NOT_A_PLAIN_RUN = ("app_label", "plan", "check_unapplied", "fake", "fake_initial", "prune")


class Command(migrate.Command):
    """Django's command, run by one process at a time, and only after a backup."""

    stealth_options = ("only_if_needed",)
    """For `serve`. Django takes a tenth of a second to find that there is nothing to do."""

    def execute(self, *args: Any, **options: Any) -> Any:
        with failures_explained(), migration_lock(connection):
            applied = applied_to(connection)
            if is_newer(applied):
                raise CommandError(_how_to_go_back())
            ours = [name for app, name in applied if app == "game"]
            may_change = options["migration_name"] or known_migrations() - applied
            if options.get("only_if_needed") and not may_change:
                return None
            if not applied and not any(options[name] for name in _NOT_A_PLAIN_RUN):
                create_tables(connection)
            if ours and may_change and not (options["plan"] or options["check_unapplied"]):
                self._back_up(version=max(ours)[:4])
            return super().execute(*args, **options)

    def _back_up(self, version: str) -> None:
        """Named by the version, so that an upgrade which keeps failing does not fill the disk."""
        file = safety_copy(f"before-upgrade-from-{version}")
        self.stdout.write(f"Backing up to {file} before the upgrade")
        self.stdout.flush()
        with holding_backup_folder():
            write_backup(file)


def _how_to_go_back() -> str:
    backup = newest_usable_backup()
    return (
        "This data was stored by a newer Six Dots. Start that version again, or go back to the "
        "data as it was before the upgrade, losing what is newer:\n"
        f"  sixdots restore {shlex.quote(str(backup)) if backup else 'EARLIER-BACKUP'} --overwrite"
    )
