"""The real `serve` command in a process of its own."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg

from tests.support.services import free_port, wait_until

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))


class Server:
    """Extra keywords are environment variables. It keeps its port and data when restarted."""

    def __init__(self, data_dir, *, command=MANAGE, cwd=None, **variables):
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
        own = {"SIXDOTS_DATA_DIR": str(data_dir), "SIXDOTS_RATE_LIMITS": "off"}
        self.environment = {**inherited, **own, **variables}
        self._log_path = self.data_dir / f"server-{self.port}.log"
        self.process = None

    @property
    def log(self):
        return self._log_path.read_text()

    def launch(self, *arguments):
        """Starts the process without waiting for it."""
        with self._log_path.open("a") as log:
            self._starts_before = self.log.count("is ready at")
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *arguments],
                env=self.environment,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        return self

    def wait_until_ready(self):
        def is_ready():
            assert self.process.poll() is None, self.log
            return self.log.count("is ready at") > self._starts_before

        wait_until(is_ready, 90, "the server")
        return self

    def start(self, *arguments):
        return self.launch(*arguments).wait_until_ready()

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait(30)

    def manage(self, *arguments, **options):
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
        return done.stdout

    def sql(self, statement, *values):
        """Runs one statement, with `%s` for each value, and returns its rows."""
        if url := self.environment.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                cursor = connection.execute(statement, values)
                return cursor.fetchall() if cursor.description else []
        path = self.data_dir / "sixdots.sqlite3"
        with closing(sqlite3.connect(path, timeout=20)) as connection, connection:
            return connection.execute(statement.replace("%s", "?"), values).fetchall()
