"""The sites under test: one process on SQLite, or two on PostgreSQL and Redis."""

import os
import resource
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import requests

from tests.faults.ledger import (
    COLUMNS,
    StoredFixture,
    StoredGame,
    StoredMember,
    StoredRating,
    StoredResult,
    read_rows,
)
from tests.support.server import Server
from tests.support.services import Postgres, Redis

Row = TypeVar("Row", StoredFixture, StoredMember, StoredRating, StoredResult)

METRICS_TOKEN = secrets.token_hex(16)


def fetch(server: Server, path: str) -> requests.Response:
    with requests.Session() as http:
        http.trust_env = False
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        return http.get(server.url + path, headers=headers, timeout=30)


def read_metrics(server: Server) -> dict[str, float]:
    lines = fetch(server, "/metrics").text.splitlines()
    samples = (line.rpartition(" ") for line in lines if not line.startswith("#"))
    return {name: float(value) for name, _, value in samples}


class Disk:
    """A folder that can run out of room: a small tmpfs where mounting is allowed."""

    _MEGABYTES = 128

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", f"size={self._MEGABYTES}m", "tmpfs", str(folder)]
        self.is_mounted = subprocess.run(mount, capture_output=True).returncode == 0

    def remove(self) -> None:
        if self.is_mounted:
            subprocess.run(["umount", "--lazy", self.folder], check=True)

    def fill(self, server: Server) -> None:
        """Call it until it bites: SQLite reuses the room that its log file already has."""
        if not self.is_mounted:
            self._limit_files(server, len(server.log) + 16_384)
            return
        with suppress(OSError), (self.folder / "ballast").open("ab", buffering=0) as ballast:
            while ballast.tell() <= self._MEGABYTES << 20:
                ballast.write(bytes(1 << 20))
            raise RuntimeError(f"The tmpfs at {self.folder} ignores its size, so it cannot fill.")

    def make_room(self, server: Server) -> None:
        if self.is_mounted:
            (self.folder / "ballast").unlink()
        else:
            self._limit_files(server, resource.RLIM_INFINITY)

    def _limit_files(self, server: Server, size: int) -> None:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


class Usage(NamedTuple):
    """Summed over a site's processes."""

    megabytes: float
    sockets: float
    tasks: float
    open_files: float
    database_connections: float


class Deployment:
    disk: Disk
    postgres: Postgres
    redis: Redis

    def __init__(self, name: str) -> None:
        self.name = name
        self.servers: list[Server] = []

    def games(self, *game_ids: str) -> dict[str, StoredGame]:
        """Those named, or all of them."""
        where = f"WHERE id IN ({', '.join(['%s'] * len(game_ids))})" if game_ids else ""
        return read_rows(self.servers[0].sql(f"SELECT {COLUMNS} FROM game_game {where}", *game_ids))

    def _rows(self, table: str, shape: type[Row]) -> list[Row]:
        query = f"SELECT {', '.join(shape._fields)} FROM {table} ORDER BY id"
        return list(map(shape._make, self.servers[0].sql(query)))

    def members(self) -> list[StoredMember]:
        return self._rows("game_member", StoredMember)

    def fixtures(self) -> list[StoredFixture]:
        return self._rows("game_fixture", StoredFixture)

    def results(self) -> list[StoredResult]:
        return self._rows("game_ratingchange", StoredResult)

    def ratings(self) -> list[StoredRating]:
        return self._rows("game_rating", StoredRating)

    def ratings_recompute(self) -> bool:
        try:
            self.servers[0].manage("recompute_ratings")
        except AssertionError:
            return False
        return True

    def events_at_one_moment(self) -> tuple[list[StoredMember], dict[str, StoredGame]]:
        """Starting or ending a game changes its members, so reading them twice shows a lull."""
        query = f"SELECT {COLUMNS} FROM game_game WHERE mode = 'event'"
        while True:
            members, games = self.members(), read_rows(self.servers[0].sql(query))
            if members == self.members():
                return members, games

    def usage(self) -> Usage:
        readings = [read_metrics(server) for server in self.servers]

        def total(name: str) -> float:
            return sum(reading[name] for reading in readings)

        return Usage(
            round(total("process_resident_memory_bytes") / 2**20),
            total("sixdots_sockets"),
            total("sixdots_tasks"),
            total("process_open_fds"),
            self._database_connections(),
        )

    def _database_connections(self) -> int:
        first = self.servers[0]
        if "DATABASE_URL" in first.environment:
            others = "datname = current_database() AND backend_type = 'client backend'"
            return int(first.sql(f"SELECT count(*) - 1 FROM pg_stat_activity WHERE {others}")[0][0])
        files = Path(f"/proc/{first.process.pid}/fd").iterdir()
        return sum(os.path.realpath(file).endswith(".sqlite3-wal") for file in files)

    def add_servers(self, stack: ExitStack, count: int, data: Path, logs: Path, **env: str) -> None:
        for _ in range(count):
            server = Server(
                data,
                cwd=logs,
                log_dir=logs,
                SIXDOTS_METRICS_TOKEN=METRICS_TOKEN,
                **env,
            )
            self.servers.append(server.share_search_cache().launch())
            stack.callback(server.stop)
        for server in self.servers:
            server.wait_until_ready()


@contextmanager
def on_sqlite(folder: Path) -> Iterator[Deployment]:
    site = Deployment("SQLite")
    with ExitStack() as stack:
        site.disk = Disk(folder / "disk")
        stack.callback(site.disk.remove)
        site.add_servers(stack, 1, site.disk.folder, folder)
        yield site


@contextmanager
def on_postgres(folder: Path, name: str) -> Iterator[Deployment]:
    site = Deployment(name)
    with ExitStack() as stack:
        site.postgres = Postgres().start()
        stack.callback(site.postgres.remove)
        site.redis = Redis().start()
        stack.callback(site.redis.stop)
        urls = {"DATABASE_URL": site.postgres.new_database(), "REDIS_URL": site.redis.url}
        site.add_servers(stack, 2, folder / name, folder, **urls)
        yield site
