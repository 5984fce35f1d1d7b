"""Puts other data in place of the site's, in one transaction, while servers may be running."""

import time

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from game.common.time_outs import lift_time_outs
from game.live.clock import OUTAGE_AFTER_MS
from game.management.storage.tables import copy_tables, table_names
from game.models import Player

_LOCK_ATTEMPTS = 20


def replace_data(source: BaseDatabaseWrapper, *, overwrite: bool) -> int:
    """Returns the number of rows now stored."""
    migrations = MigrationLoader(source)
    if set(migrations.applied_migrations) - set(migrations.disk_migrations):
        raise CommandError("That data comes from a newer Six Dots. Upgrade this one first.")
    call_command("migrate", interactive=False, verbosity=0)
    site = connections[DEFAULT_DB_ALIAS]
    with transaction.atomic(), site.cursor() as cursor:
        lift_time_outs(site)
        if not overwrite and Player.objects.exists():
            raise CommandError("The database already has players. Add --overwrite to replace them.")
        if site.vendor == "postgresql":
            _lock_every_table(site)
        locked_at = time.monotonic()
        cursor.execute("CREATE TEMPORARY TABLE replaced (id TEXT PRIMARY KEY, revision INTEGER)")
        cursor.execute("INSERT INTO replaced SELECT id, revision FROM game_game")
        count = copy_tables(source, site)
        # Open pages drop a state older than their own, so a game that goes back gets a new number.
        cursor.execute(
            "UPDATE game_game SET revision = "
            "(SELECT revision + 1 FROM replaced WHERE replaced.id = game_game.id) "
            "WHERE revision < (SELECT revision FROM replaced WHERE replaced.id = game_game.id)"
        )
        cursor.execute("DROP TABLE replaced")
        # Long enough to count as an outage: servers then read the restored service clock before
        # they judge any restored game by it.
        time.sleep(max(0, locked_at + OUTAGE_AFTER_MS / 1000 + 0.1 - time.monotonic()))
    return count


def _lock_every_table(site: BaseDatabaseWrapper) -> None:
    """Gives way to a server's transaction, rather than deadlock with it."""
    with site.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = '500ms'")
        for attempts_left in reversed(range(_LOCK_ATTEMPTS)):
            try:
                with transaction.atomic():
                    cursor.execute(f"LOCK TABLE {', '.join(table_names(site))} IN EXCLUSIVE MODE")
                return
            except OperationalError:
                if not attempts_left:
                    raise
