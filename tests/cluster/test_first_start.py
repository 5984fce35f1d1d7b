"""A new database gets its tables from the models, and must be as the migrations would make it."""

import re
from collections import Counter

from tests.cluster.test_backups import every_row
from tests.support.server import Server

EVERY_MIGRATION_IN_TURN = """
from django.core.management import call_command
from django.db import connections
from game.management.storage.versions import bring_up_to_date
bring_up_to_date(connections["default"])
call_command("makemigrations", "--check")
"""
ON_POSTGRES = (
    """SELECT attrelid::regclass, attname, format_type(atttypid, atttypmod), attnotnull,
        attidentity, atthasdef, attcollation
    FROM pg_attribute JOIN pg_tables ON tablename::name = attrelid::regclass::name
    WHERE schemaname = 'public' AND attnum > 0 AND NOT attisdropped
        -- Django's own migration makes this one wider than its model does.
        AND (tablename, attname) != ('auth_group_permissions', 'id')""",
    """SELECT conrelid::regclass, pg_get_constraintdef(oid) FROM pg_constraint
    WHERE connamespace = 'public'::regnamespace""",
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
)
# Django makes up names from a column's name at the time, and finds them again by their columns.
MADE_UP_NAME = re.compile(r"\w+_([0-9a-f]{8}(_like|_uniq)?|key)\b")


def definitions(server):
    """Of each column, constraint and index, in any order."""
    if "DATABASE_URL" in server.environment:
        found = [str(row) for query in ON_POSTGRES for row in server.sql(query)]
    else:
        found = [
            # SQLite ignores a text's length, so no migration rewrites a table to change one.
            table + re.sub(r"varchar\(\d+\)", "varchar", part).strip("()")
            for table, sql in server.sql("SELECT tbl_name, sql FROM sqlite_master WHERE sql > ''")
            for part in re.split(r", | \(", sql)
        ]
    return Counter(MADE_UP_NAME.sub("", each) for each in found)


def test_new_tables_are_those_of_the_migrations(database_settings, postgres, tmp_path):
    elsewhere = {"DATABASE_URL": postgres.new_database()} if database_settings else {}
    new, migrated = Server(tmp_path / "new", **database_settings), Server(tmp_path, **elsewhere)
    assert "Applying" not in new.manage("migrate")
    migrated.manage("shell", "-c", EVERY_MIGRATION_IN_TURN)

    assert definitions(new) == definitions(migrated)
    assert any("revocations_by_age" in each for each in definitions(new))
    applied = "SELECT app, name FROM django_migrations ORDER BY app, name"
    assert new.sql(applied) == migrated.sql(applied)
    counts = [
        {table: len(rows) for table, rows in every_row(each).items()} for each in (new, migrated)
    ]
    assert counts[0] == counts[1]
