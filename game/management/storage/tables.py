"""Copies every table of every app from one database to another, whatever their kinds."""

import hashlib
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

_ROWS_AT_ONCE = 2_000
_ENCODER = json.JSONEncoder(sort_keys=True, default=str)

Row = tuple[Any, ...]


def stored_models() -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def table_names(database: BaseDatabaseWrapper) -> list[str]:
    return [database.ops.quote_name(model._meta.db_table) for model in stored_models()]


def copy_tables(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> int:
    """Replaces the target's rows, reads them back to compare, and returns how many there are.

    Call it in a transaction on the target: foreign keys are then checked at the commit.
    """
    with target.cursor() as cursor:
        for table in table_names(target):
            cursor.execute(f"DELETE FROM {table}")
        count = sum(_copy_table(model, source, target) for model in stored_models())
        for statement in target.ops.sequence_reset_sql(no_style(), stored_models()):
            cursor.execute(statement)
    return count


def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_fields if not getattr(field, "generated", False)]


def _rows(model: type[Model], database: BaseDatabaseWrapper) -> Iterator[Row]:
    names = [field.attname for field in _fields(model)]
    rows = model._base_manager.using(database.alias).order_by().values_list(*names)
    return rows.iterator(_ROWS_AT_ONCE)


def _copy_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> int:
    """Plain SQL, because saving through the ORM would stamp new times on some rows."""
    fields, quote = _fields(model), target.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    gaps = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({gaps})"
    count = checksum = 0
    rows = _rows(model, source)
    with target.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(insert, [_prepared(row, fields, target) for row in batch])
            count += len(batch)
            checksum += sum(map(_digest, batch))
    if checksum != sum(map(_digest, _rows(model, target))):
        raise CommandError(f"{model._meta.db_table} did not copy exactly, so nothing was changed.")
    return count


def _prepared(row: Row, fields: list[Any], target: BaseDatabaseWrapper) -> list[Any]:
    return [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]


def _digest(row: Row) -> int:
    """Summed over a table, because the two kinds of database sort text differently."""
    return int.from_bytes(hashlib.sha256(_ENCODER.encode(row).encode()).digest())
