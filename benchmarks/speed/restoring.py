"""How long a backup and a restore of a large site take, and how long the restore holds it up."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from benchmarks.speed.rig import report, serving, settle
from benchmarks.speed.scale import store_games
from benchmarks.speed.sites import SixDots
from benchmarks.speed.throughput import Meter
from tests.support.server import Server
from tests.support.services import Postgres

_GAMES = 1_000_000


async def _seconds_for(server: Server, *command: str) -> float:
    began = time.monotonic()
    await asyncio.to_thread(server.manage, *command)
    return time.monotonic() - began


def _admits_a_guest(server: Server) -> bool:
    token = "x" * 32
    with suppress(requests.RequestException):
        headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        return requests.post(f"{server.url}/api/me", headers=headers, timeout=60).ok
    return False


async def _restore(server: Server, backup: Path, database: str) -> None:
    """The longest time between two writes that succeed is what players wait."""
    restoring = asyncio.create_task(_seconds_for(server, "restore", str(backup), "--overwrite"))
    last, longest, rounds_after = time.monotonic(), 0.0, 20
    while rounds_after:
        if await asyncio.to_thread(_admits_a_guest, server):
            longest, last = max(longest, time.monotonic() - last), time.monotonic()
            rounds_after -= restoring.done()
        await asyncio.sleep(0.1)
    figure = f"{restoring.result():.0f} s, of which the site waits {longest:.1f} s"
    report(f"Restoring {backup.stat().st_size / 1e6:.0f} MB into {database}", figure)


async def large_site() -> None:
    with TemporaryDirectory() as folder:
        backup = Path(folder, "backup")
        with serving() as server:
            await Meter(SixDots(server.url)).play_round(1)
            await settle()
            store_games(server, _GAMES)
            seconds = await _seconds_for(server, "backup", str(backup))
            report(f"Backing up {_GAMES:,} games from SQLite", f"{seconds:.0f} s")
            await _restore(server, backup, "SQLite")
        postgres = Postgres().start()
        try:
            with serving(DATABASE_URL=postgres.new_database()) as server:
                server.manage("restore", str(backup))
                await _restore(server, backup, "PostgreSQL")
        finally:
            postgres.remove()
