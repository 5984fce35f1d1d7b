"""Writes one moment of the site's data to a SQLite file, with the same version of the tables."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from game.common.time_outs import lift_time_outs
from game.management.storage.access import as_default
from game.management.storage.files import opened, reading
from game.management.storage.tables import copy_tables
from game.management.storage.versions import (
    Migrations,
    applied_to,
    create_tables,
    is_newer,
    known_migrations,
)
from game.site.backup_folder import backup_folder

DRAFT = ".unfinished"


def write_backup(file: Path) -> None:
    """The file gets its name only once it is whole."""
    draft = Path(f"{file}{DRAFT}")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        site = connections[DEFAULT_DB_ALIAS]
        if site.vendor == "sqlite":
            _copy_sqlite(Path(site.settings_dict["NAME"]), draft)
        else:
            _copy_postgres(site, draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def holding_backup_folder() -> Iterator[Path]:
    """For one process at a time, which can therefore remove the drafts that a crash left."""
    folder = backup_folder()
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder / ".lock"):
        for draft in folder.glob(f"*.sqlite3{DRAFT}*"):
            draft.unlink()
        yield folder


def _copy_sqlite(live: Path, draft: Path) -> None:
    if not live.exists():
        raise CommandError(f"There is no {live}. Set SIXDOTS_DATA_DIR as the server has it.")
    with reading(live, draft.parent) as database:
        database.execute("VACUUM INTO ?", [str(draft)])


def _copy_postgres(site: BaseDatabaseWrapper, draft: Path) -> None:
    applied = applied_to(site)
    if not applied:
        raise CommandError("That database is empty. Set DATABASE_URL as the server has it.")
    if is_newer(applied):
        raise CommandError("The data is from a newer Six Dots. Back it up with that version.")
    with opened(draft) as file:
        models = _create_tables_as_of(applied, file)
        with transaction.atomic(), transaction.atomic(file.alias):
            site.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            lift_time_outs(site)
            copy_tables(models, site, file)


def _create_tables_as_of(applied: Migrations, file: BaseDatabaseWrapper) -> Apps:
    """Returns their models."""
    if applied >= known_migrations():
        create_tables(file)
        return apps
    executor = MigrationExecutor(file)
    every = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(each, back) for each, back in every if (each.app_label, each.name) in applied]
    with as_default(file):
        return executor.migrate([], plan).apps
