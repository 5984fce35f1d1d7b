"""PostgreSQL's time-outs, set in ways that hold through a pooler such as PgBouncer.

A pooler refuses them as start-up options, and may run each transaction in another session.
"""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

# The second frees the rows that a frozen process has locked.
_TIME_OUTS = ("statement_timeout", "idle_in_transaction_session_timeout")
_USUAL = "'5s'"


def _each(command: str, value: str) -> str:
    return "; ".join(f"{command} {name} = {value}" for name in _TIME_OUTS)


def _are_ours(database: BaseDatabaseWrapper) -> bool:
    """`?options=` in DATABASE_URL replaces them."""
    return database.vendor == "postgresql" and "options" not in database.settings_dict["OPTIONS"]


def set_time_outs(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Receives `connection_created`."""
    if _are_ours(connection):
        connection.connection.execute(_each("SET", _USUAL))


def keep_time_outs_in_a_pool(database: BaseDatabaseWrapper) -> None:
    """Makes them the defaults of our user in our database, for the pool's other sessions."""
    if not _are_ours(database):
        return
    with database.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid(), quote_ident(current_database())")
        session, name = cursor.fetchone()
        # A pooler greets its clients with a number of its own.
        if session != database.connection.info.backend_pid:
            cursor.execute(_each(f"ALTER ROLE CURRENT_USER IN DATABASE {name} SET", _USUAL))


def lift_time_outs(database: BaseDatabaseWrapper) -> None:
    """Until the end of the transaction. Any longer, and a pool would pass that on to moves."""
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.cursor.execute(_each("SET LOCAL", "0"))
