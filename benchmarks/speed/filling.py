"""Filling a server's SQLite file with copies of rows that it stored itself."""

import sqlite3


def copy_rows(
    database: sqlite3.Connection, table: str, count: int, where: str = "true", **changes: str
) -> None:
    """Adds `count` copies of a row; `changes` are SQL, in which `n` numbers the copy."""
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changes.get(column, f'"{column}"') for column in columns)
    database.execute(
        f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT {count}) "
        f"INSERT INTO {table} SELECT {values} "
        f"FROM (SELECT * FROM {table} WHERE {where} LIMIT 1), copies"
    )
