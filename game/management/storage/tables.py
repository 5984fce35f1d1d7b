"""Copies every table of every app between SQLite and PostgreSQL."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.apps.registry import Apps
from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

_ROWS_AT_ONCE = 2_000
_ENCODER = json.JSONEncoder(sort_keys=True, default=str)

_POSTGRES_COUNTERS = """SELECT owner.relname, coalesce(pg_sequence_last_value(counter.oid), 0)
    FROM pg_class counter JOIN pg_depend ON objid = counter.oid
    JOIN pg_class owner ON owner.oid = refobjid AND refclassid = 'pg_class'::regclass
    WHERE counter.relkind = 'S' AND pg_table_is_visible(owner.oid)
        AND owner.relname ~ '^(game|auth|account|django)_'"""

Row = tuple[Any, ...]


def copy_tables(apps: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replaces the target's rows, and reads them back to compare.

    Call it in a transaction on the target: foreign keys are then checked at the commit.
    """
    for model in stored_models(apps):
        _copy_table(model, source, target)
    skip_ids(target, last_ids(source))


def stored_models(apps: Apps) -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def last_ids(database: BaseDatabaseWrapper) -> dict[str, int]:
    """The highest id that each table has given out, even if that row is gone."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            cursor.execute(_POSTGRES_COUNTERS)
        return dict(cursor.fetchall())


def skip_ids(database: BaseDatabaseWrapper, given_out: dict[str, int]) -> None:
    """Makes sure that none of these ids, which open pages may hold, goes to someone else."""
    own, tables = last_ids(database), database.introspection.table_names()
    with database.cursor() as cursor:
        for table, last in given_out.items():
            if table not in tables or table == "django_migrations" or last <= own.get(table, 0):
                continue
            if database.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])


def _copy_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Plain SQL, because saving through the ORM would stamp new times on some rows."""
    fields: list[Any] = list(model._meta.local_fields)
    checksum = 0

    def rows_in(database: BaseDatabaseWrapper) -> Iterator[Row]:
        rows = model._base_manager.using(database.alias).order_by()
        return rows.values_list(*(field.attname for field in fields)).iterator(_ROWS_AT_ONCE)

    def prepared() -> Iterator[list[Any]]:
        nonlocal checksum
        for row in rows_in(source):
            checksum += _digest(row)
            yield [
                field.get_db_prep_save(value, target)
                for field, value in zip(fields, row, strict=True)
            ]

    _refill(target, model._meta.db_table, [field.column for field in fields], prepared())
    if checksum != sum(map(_digest, rows_in(target))):
        raise CommandError(f"{model._meta.db_table} did not copy exactly, so nothing was changed.")


def _refill(
    database: BaseDatabaseWrapper, table: str, columns: list[str], rows: Iterable[list[Any]]
) -> None:
    quote = database.ops.quote_name
    into = f"{quote(table)} ({', '.join(map(quote, columns))})"
    cursor: Any
    with database.cursor() as cursor, database.wrap_database_errors:
        cursor.execute(f"DELETE FROM {quote(table)}")
        if database.vendor == "sqlite":
            gaps = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {into} VALUES ({gaps})", rows)
            return
        with cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def _digest(row: Row) -> int:
    """Summed over a table, because the two kinds of database sort text differently."""
    return hash(_ENCODER.encode(row))
