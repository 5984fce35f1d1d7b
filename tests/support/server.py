"""The real `serve` command in a process of its own."""

import os
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import psycopg

from tests.support.services import free_port, is_listening, wait_until

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
SEARCH_CACHE = ROOT / "build/search-cache"
START_SECONDS = 300
"""A first start has taken over 90 s on a slow machine that was busy with other tests."""


class Server:
    """Extra keywords are environment variables. It keeps its port and data when restarted."""

    process: subprocess.Popen[bytes]

    def __init__(
        self,
        data_dir: Path | str,
        *,
        command: Sequence[str] = MANAGE,
        cwd: Path | None = None,
        log_dir: Path | None = None,
        **variables: str,
    ) -> None:
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = list(command)
        self.cwd = cwd or self.data_dir
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("SIXDOTS_", "DJANGO_", "DATABASE_URL", "REDIS_URL"))
        }
        own = {
            "SIXDOTS_DATA_DIR": str(data_dir),
            "SIXDOTS_RATE_LIMITS": "off",
            "SIXDOTS_DAILY_BACKUPS": "0",
        }
        self.environment = {**inherited, **own, **variables}
        self._log_path = (log_dir or self.data_dir) / f"server-{self.port}.log"

    @property
    def log(self) -> str:
        return self._log_path.read_text()

    def expect_in_log(self, text: str) -> None:
        """A line may be written after the commit or the answer that it reports."""
        wait_until(lambda: text in self.log, what=f"{text!r} in the log")

    def share_search_cache(self) -> Self:
        """Spares this server the compiling of the large-board search, if another has done it."""
        SEARCH_CACHE.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (self.data_dir / "search-cache").symlink_to(SEARCH_CACHE)
        return self

    def launch(self, *arguments: str) -> Self:
        """Starts the process without waiting for it."""
        return self._run(*self.command, "serve", "--port", str(self.port), *arguments)

    def run_instead(self, *command: str) -> None:
        """Starts some other program that serves on this port with these settings."""
        self._run(*command)
        wait_until(lambda: is_listening(self.port), START_SECONDS, command[0])

    def _run(self, *command: str) -> Self:
        with self._log_path.open("a") as log:
            self._starts_before = self.log.count("is ready at")
            self.process = subprocess.Popen(
                command,
                env=self.environment,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        return self

    def wait_until_ready(self) -> Self:
        def is_ready() -> bool:
            assert self.process.poll() is None, self.log
            return self.log.count("is ready at") > self._starts_before

        wait_until(is_ready, START_SECONDS, "the server")
        return self

    def start(self, *arguments: str) -> Self:
        return self.launch(*arguments).wait_until_ready()

    def stop(self, how: int = signal.SIGKILL) -> int:
        self.process.send_signal(how)
        return self.process.wait(30)

    def manage(self, *arguments: str, **options: Any) -> str:
        """Runs a management command on this server's data, and returns what it printed."""
        done = subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.cwd,
            capture_output=True,
            text=True,
            **options,
        )
        assert done.returncode == 0, done.stderr
        return str(done.stdout)

    def sql(self, statement: str, *values: Any) -> list[Any]:
        """Runs one statement, with `%s` for each value, and returns its rows."""
        if url := self.environment.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                cursor = connection.execute(statement, values)
                return cursor.fetchall() if cursor.description else []
        path = self.data_dir / "sixdots.sqlite3"
        with closing(sqlite3.connect(path, timeout=20)) as file, file:
            return file.execute(statement.replace("%s", "?"), values).fetchall()
