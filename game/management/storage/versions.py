"""Which version of Six Dots a database's tables belong to."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from pkgutil import iter_modules

from django.apps import apps
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder

from game.management.storage.access import as_default
from game.management.storage.files import read_only
from game.models import PushKey
from game.site.backup_folder import backups_newest_first

Migrations = set[tuple[str, str]]


def applied_to(database: BaseDatabaseWrapper) -> Migrations:
    return set(MigrationRecorder(database).applied_migrations())


def known_migrations() -> Migrations:
    """By their files' names, since importing them all would slow every start."""
    folders = {app.label: str(Path(app.path, "migrations")) for app in apps.get_app_configs()}
    return {(app, file.name) for app in folders for file in iter_modules([folders[app]])}


def is_newer(applied: Migrations) -> bool:
    return any(app == "game" for app, _name in applied - known_migrations())


def create_tables(database: BaseDatabaseWrapper) -> None:
    """Gives an empty database what every migration in turn would, in a tenth of the time."""
    recorder = MigrationRecorder(database)
    recorder.ensure_schema()
    with database.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(database):
                editor.create_model(model)
        PushKey.objects.using(database.alias).create(pk=1)
        for app, name in sorted(known_migrations()):
            recorder.record_applied(app, name)


def bring_up_to_date(database: BaseDatabaseWrapper) -> None:
    """For a copy that nobody else uses, so with no lock and no backup."""
    with as_default(database):
        call_command(migrate.Command(), interactive=False, verbosity=0, skip_checks=True)


def newest_usable_backup() -> Path | None:
    for file in backups_newest_first():
        with suppress(sqlite3.Error), closing(read_only(file)) as backup:
            if not is_newer(set(backup.execute("SELECT app, name FROM django_migrations"))):
                return file
    return None
