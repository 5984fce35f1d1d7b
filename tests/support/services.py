"""The launchers of Redis and PostgreSQL, which the tests share with the benchmarks."""

from benchmarks.launch.services import (
    Postgres,
    Redis,
    free_port,
    is_listening,
    postgres_programs,
    wait_until,
)

__all__ = ["Postgres", "Redis", "free_port", "is_listening", "postgres_programs", "wait_until"]
