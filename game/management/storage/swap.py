"""The last step of a restore on each kind of database, in one transaction."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from typing import NamedTuple

from django.apps import apps
from django.core.management import CommandError
from django.db import OperationalError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from game.common.time_outs import lift_time_outs
from game.management.storage.access import as_default
from game.management.storage.hosts_objects import (
    make_again,
    name_lost,
    read_attached,
    read_hosts_objects,
)
from game.management.storage.tables import copy_tables
from game.management.storage.versions import applied_to, create_tables
from game.players.actions.lock import removing_players

_PAGES_AT_ONCE = 16
"""Fewer than any database of ours has, so the first step takes the lock and does not finish."""
_WAIT_SECONDS = 30
_LOCK_ATTEMPTS = 100
_STAGING = "sixdots_restoring"


class Sides(NamedTuple):
    """Each makes that data the default database's for a while."""

    old: Callable[[], AbstractContextManager[None]]
    new: Callable[[], AbstractContextManager[None]]


WhileHeld = Callable[[Sides], None] | None
"""Runs once nobody else can write."""


def swap_sqlite(copy: BaseDatabaseWrapper, site: BaseDatabaseWrapper, held: WhileHeld) -> None:
    """Copies whole pages, so the site's own tables may be of any version."""
    path = site.settings_dict["NAME"]

    def after_step(status: int, _left: int, _all: int) -> None:
        nonlocal held
        if status == sqlite3.SQLITE_BUSY:
            raise CommandError(f"Another program keeps {path} locked, so nothing was changed.")
        if held:
            held(Sides(partial(as_default, site), partial(as_default, copy)))
            held = None

    with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as target:
        target.executescript(site.settings_dict["OPTIONS"]["init_command"])
        copy.connection.backup(target, pages=_PAGES_AT_ONCE, progress=after_step)


def swap_postgres(
    copy: BaseDatabaseWrapper, site: BaseDatabaseWrapper, held: WhileHeld
) -> list[str]:
    """Fills new tables in a schema of their own, then moves them to where the old ones were.

    It returns what the host has to be told.
    """
    with transaction.atomic(), site.cursor() as cursor:
        lift_time_outs(site)
        cursor.execute("SELECT quote_ident(current_schema())")
        [home] = cursor.fetchone()
        prefixes = ("django_", *(f"{app}_" for app, _name in applied_to(site)))
        old_tables, attached = _tables(site, prefixes), read_attached(site)

        @contextmanager
        def staging() -> Iterator[None]:
            cursor.execute(f"SET LOCAL search_path = {_STAGING}")
            yield
            site.check_constraints()
            cursor.execute(f"SET LOCAL search_path = {home}")

        cursor.execute(f"CREATE SCHEMA {_STAGING}")
        with staging():
            create_tables(site)
            copy_tables(apps, copy, site)
            new_tables = _tables(site)
            cursor.execute(f"ANALYZE {', '.join(new_tables)}")
        hosts_objects = read_hosts_objects(site, old_tables)
        if old_tables:
            _lock(site, ", ".join(old_tables))
            if held:
                held(Sides(partial(as_default, site), staging))
            cursor.execute(f"DROP TABLE {', '.join(old_tables)} CASCADE")
        for table in new_tables:
            cursor.execute(f"ALTER TABLE {_STAGING}.{table} SET SCHEMA {home}")
        cursor.execute(f"DROP SCHEMA {_STAGING}")
        return make_again(site, hosts_objects) + name_lost(attached, read_attached(site))


def _tables(site: BaseDatabaseWrapper, prefixes: tuple[str, ...] = ("",)) -> list[str]:
    names = site.introspection.table_names()
    return [site.ops.quote_name(name) for name in names if name.startswith(prefixes)]


def _lock(site: BaseDatabaseWrapper, tables: str) -> None:
    """Gives way to a server's transaction, rather than deadlock with it."""
    with site.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = '200ms'")
        for attempts_left in reversed(range(_LOCK_ATTEMPTS)):
            try:
                with transaction.atomic(), removing_players():
                    cursor.execute(f"LOCK TABLE {tables}")
                return
            except OperationalError:
                if not attempts_left:
                    raise
