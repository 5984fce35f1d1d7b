"""Real Redis and PostgreSQL servers on free loopback ports."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import psycopg

Result = TypeVar("Result")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(
    condition: Callable[[], Result], seconds: float = 20, what: str = "the condition"
) -> Result:
    """Polls until `condition` returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.05)
    return result


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def postgres_programs() -> Path | None:
    """The folder that holds `initdb`, or None."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    return max(
        (path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
    )


class Redis:
    process: subprocess.Popen[bytes]

    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> Self:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port), what="Redis")
        return self

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


class Postgres:
    process: subprocess.Popen[bytes]

    def __init__(self, *, flushes: bool = True) -> None:
        """Only a benchmark or a power cut can tell whether it `flushes` the drive."""
        self._fsync = f"--fsync={flushes}"
        programs = postgres_programs()
        if programs is None:
            raise FileNotFoundError("PostgreSQL is missing: apt install postgresql")
        self._programs = programs
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="sixdots-postgres-"))
        # PostgreSQL refuses to run as root.
        self._as_user: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}
        if self._as_user:
            shutil.chown(self.folder, "postgres")
        initdb = [str(programs / "initdb"), "-U", "sixdots", "-A", "trust", "-E", "UTF8"]
        subprocess.run(
            [*initdb, "--no-sync", "--locale=C.UTF-8", self.folder],
            check=True,
            capture_output=True,
            cwd=self.folder,
            **self._as_user,
        )

    def url(self, database: str = "postgres") -> str:
        return f"postgres://sixdots@127.0.0.1:{self.port}/{database}"

    def start(self) -> Self:
        options = ["-D", str(self.folder), "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        self.process = subprocess.Popen(
            [self._programs / "postgres", *options, self._fsync],
            stderr=subprocess.DEVNULL,
            cwd=self.folder,
            **self._as_user,
        )
        wait_until(self._accepts_queries, 60, "PostgreSQL")
        return self

    def _accepts_queries(self) -> bool:
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self) -> str:
        """The URL of a new, empty database."""
        name = f"sixdots_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def stop(self, how: int = signal.SIGINT) -> None:
        """SIGINT is a fast shutdown; SIGQUIT is a crash."""
        self.process.send_signal(how)
        self.process.wait()

    def remove(self) -> None:
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder, ignore_errors=True)
