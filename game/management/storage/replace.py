"""Puts other data in place of the site's, all or nothing, while servers may be running.

The slow work is done on a copy. The site is held up only while that copy takes its place.
"""

import shutil
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Q
from django.utils import timezone

from game.live.clock import OUTAGE_AFTER_MS
from game.management.storage.access import as_default, migration_lock
from game.management.storage.backup import holding_backup_folder, write_backup
from game.management.storage.carry_over import carry_over
from game.management.storage.class_changes import invitations_to_print
from game.management.storage.ended_access import (
    keeps_record,
    read_ended_access,
    read_if_stored,
    record_start,
)
from game.management.storage.files import is_damage, with_side_files
from game.management.storage.swap import Sides, swap_postgres, swap_sqlite
from game.management.storage.tables import last_ids, skip_ids
from game.management.storage.versions import applied_to, bring_up_to_date, is_newer
from game.models import Attendance, Game, Player
from game.site.backup_folder import safety_copy

Report = Callable[[str], None]


def replace_data(copy: BaseDatabaseWrapper, *, overwrite: bool, report: Report) -> None:
    """`copy` is a `scratch_copy`, which this changes."""
    if is_newer(applied_to(copy)):
        raise CommandError("That data comes from a newer Six Dots. Upgrade this one first.")
    with as_default(copy):
        # A site that went back to an earlier release lacks all that a backup with the record
        # gained after the upgrade, though nobody deleted it.
        start = None if keeps_record() else record_start()
    bring_up_to_date(copy)
    site, ended, carried = connections[DEFAULT_DB_ALIAS], None, Counter[str]()

    def catch_up(sides: Sides) -> None:
        """Takes in what happened to the site while the copy was being got ready."""
        held_at = time.monotonic()
        with sides.old():
            given_out, ended_now = last_ids(connection), read_ended_access(start)
            shown = _revisions_of(Q(pk__in=Attendance.objects.values("room")))
        with sides.new():
            skip_ids(connection, given_out)
            if ended_now != ended:
                carried.update(carry_over(ended_now))
            _renumber_games(shown)
        # Long enough to count as an outage: servers then read the restored service clock before
        # they judge any restored game by it.
        time.sleep(max(0, held_at + OUTAGE_AFTER_MS / 1000 + 0.1 - time.monotonic()))

    with migration_lock(site):
        try:
            if has_tables := _keep_old_data(overwrite, report):
                # A sleeping page may show any of these. `catch_up` adds those that are awake.
                ended, unfinished = read_ended_access(start), _revisions_of(Q(finished_at=None))
        except (DatabaseError, sqlite3.Error) as failure:
            if not is_damage(failure):
                raise
            _set_damaged_file_aside(overwrite, report)
            has_tables = False
        if ended:
            with as_default(copy):
                carried = carry_over(ended)
                _renumber_games(unfinished)
        swap = swap_sqlite if site.vendor == "sqlite" else swap_postgres
        warnings = swap(copy, site, catch_up if has_tables else None) or []
    if carried:
        report("These were newer than the backup, and still stand:")
        for kind, count in sorted(carried.items()):
            report(f"  {kind}: {count}")
    for line in (*invitations_to_print(), *warnings):
        report(line)


def _replaced_data() -> Path:
    return safety_copy(f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S}")


def _keep_old_data(overwrite: bool, report: Report) -> bool:
    """Returns whether the site has any tables."""
    if Player._meta.db_table not in connection.introspection.table_names():
        return False
    if not Player.objects.exists():
        return True
    if not overwrite:
        raise CommandError("The database already has players. Add --overwrite to replace them.")
    if connection.vendor == "postgresql" and is_newer(applied_to(connection)):
        report(
            "Only the newer Six Dots that stored the replaced data can back it up, so none is kept."
        )
        return True
    with holding_backup_folder():
        write_backup(kept := _replaced_data())
    report(f"The data that is being replaced is kept in {kept}")
    return True


def _set_damaged_file_aside(overwrite: bool, report: Report) -> None:
    live = Path(connection.settings_dict["NAME"])
    if not overwrite:
        raise CommandError(f"{live} is damaged. Stop the site, and add --overwrite to replace it.")
    connection.close()
    kept = _replaced_data()
    with holding_backup_folder():
        for file in with_side_files(live):
            shutil.move(file, f"{kept}.damaged{file.name.removeprefix(live.name)}")
    report(f"{live} was damaged, so no revocation could be read from it. It is now {kept}.damaged")


def _revisions_of(games: Q) -> dict[str, int]:
    return dict(read_if_stored(Game.objects.filter(games), "pk", "revision"))


def _renumber_games(shown: dict[str, int]) -> None:
    """Open pages drop a state older than their own, so a game that goes back gets a new number."""
    for game in Game.objects.only("revision").in_bulk(shown).values():
        if game.revision < shown[game.pk]:
            Game.objects.filter(pk=game.pk).update(revision=shown[game.pk] + 1)
