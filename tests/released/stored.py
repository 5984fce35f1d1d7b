"""Unpacking what a release stored, as if it had been stored today."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import psycopg

from tests.released.checkout import FIRST_RELEASE, SECOND_RELEASE, unpacked

FIRST_TABLES = "account player login game entry report ruling notice"
KEPT_TABLES = {
    FIRST_RELEASE: FIRST_TABLES,
    SECOND_RELEASE: f"""{FIRST_TABLES} event host member rating ratingchange token attempt
        puzzletotals block sitetext""",
}


def answers_of(release):
    """What the release answered just before it stopped, with everyone's logins."""
    return json.loads(unpacked(release, "answers.json"))


def row_counts(sql, tables):
    return {table: sql(f"SELECT count(*) FROM {table}") for table in tables}


def days_since(release):
    return (datetime.now(UTC).date() - date.fromisoformat(answers_of(release)["made_on"])).days


def bring_dates_up_to_today(release, database, dated_columns, later):
    """Or else one day the logins would expire, and the clean-up would delete games.

    The heartbeat stays, so the years in between count as one outage, as they would for a host.
    Returns the number of rows in each table that must not lose any.
    """
    days_old = days_since(release)
    columns = database.execute(dated_columns).fetchall()
    for table, column in columns:
        change = f"{column} = {later.format(column=column, days=days_old)}"
        database.execute(f"UPDATE {table} SET {change} WHERE {column} < '9000-01-01'")
    if ("game_event", "ends_at") in columns:
        # An arena lasts half a day at most, and must be running at whatever hour the tests are.
        change = f"ends_at = {later.format(column='ends_at', days=1)}"
        database.execute(f"UPDATE game_event SET {change} WHERE status = 'running'")
    kept = [f"game_{table}" for table in KEPT_TABLES[release].split()]
    return row_counts(lambda query: database.execute(query).fetchall(), kept)


def unpack_sqlite(release, name, path):
    path.write_bytes(unpacked(release, name))
    with closing(sqlite3.connect(path)) as file, file:
        return bring_dates_up_to_today(
            release,
            file,
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND c.type = 'datetime'",
            "date(substr({column}, 1, 10), '{days} days') || substr({column}, 11)",
        )


def unpack_postgres(release, url):
    with psycopg.connect(url) as database:
        database.execute(unpacked(release, "postgres.sql"))
    with psycopg.connect(url) as database:
        return bring_dates_up_to_today(
            release,
            database,
            "SELECT table_name, column_name FROM information_schema.columns "
            "WHERE table_schema = 'public' AND udt_name = 'timestamptz'",
            "{column} + {days} * interval '24 hours'",
        )
