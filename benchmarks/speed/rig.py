"""Starting servers on a core of their own, and the games that are played on them."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import TypeVar

from benchmarks.speed.sites import Site, Table
from game.sim.opponents import random_candidates
from game.sim.position import Position
from game.sim.variants import CLASSIC
from tests.support.server import MANAGE, ROOT, Server
from tests.support.services import is_listening, wait_until

Result = TypeVar("Result")

ALL_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, CLIENT_CORE = ALL_CORES[0], ALL_CORES[-1]
GAMES_AT_ONCE = 200

_SETTLE_SECONDS = 0.7
_SET_UP_AT_ONCE = 4


@contextmanager
def children_on(*cores: int) -> Iterator[None]:
    """Processes started inside inherit these cores."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def move_to(core: int, server: Server) -> None:
    for thread in Path(f"/proc/{server.process.pid}/task").iterdir():
        os.sched_setaffinity(int(thread.name), [core])


def module(name: str) -> tuple[str, ...]:
    return sys.executable, "-m", name


@contextmanager
def serving(
    command: Sequence[str] = MANAGE, core: int = SERVER_CORE, /, **variables: str
) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="sixdots-speed-") as folder:
        variables = {"PYTHONPATH": str(ROOT), "NODE_ENV": "production", **variables}
        server = Server(folder, command=command, cwd=None, log_dir=None, **variables)
        with children_on(core):
            server.launch()
        try:
            server.wait_until_ready()
            wait_until(lambda: is_listening(server.port))
            yield server
            assert "Traceback" not in server.log, server.log
        finally:
            server.stop()


def manage_in(checkout: Path) -> tuple[str, str]:
    return str(checkout / ".venv/bin/python"), str(checkout / "manage.py")


def serving_checkout(checkout: Path, **variables: str) -> AbstractContextManager[Server]:
    return serving(manage_in(checkout), PYTHONPATH=str(checkout), **variables)


def serving_boardgame() -> AbstractContextManager[Server]:
    folder = ROOT / "benchmarks/peers/boardgame"
    if not (folder / "node_modules").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=folder, check=True)
    return serving(("node", str(folder / "server.js")))


def resident_kilobytes(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0])


def processor_seconds(server: Server) -> float:
    """Of all its threads, ended ones too. The number is Linux's for another process's clock."""
    return time.clock_gettime(~server.process.pid << 3 | 2)


def random_games(count: int, rng: Random) -> list[Position]:
    """Finished classic games in which both sides drew any safe line."""
    games = []
    for _ in range(count):
        position = Position.start(CLASSIC)
        while not position.closed:
            position = position.play(*rng.choice(random_candidates(position)))
        games.append(position)
    return games


async def few_at_once(jobs: Iterable[Awaitable[Result]]) -> list[Result]:
    """For setting up. `jobs` is a generator, so that each starts only in its turn."""
    results: list[Result] = []
    waiting = iter(jobs)
    while wave := list(islice(waiting, _SET_UP_AT_ONCE)):
        results += await asyncio.gather(*wave)
    return results


async def set_tables(site: Site, count: int) -> list[Table]:
    return await few_at_once(site.new_table() for _ in range(count))


def percentiles(waits_ms: list[float]) -> str:
    cuts = quantiles(waits_ms, n=100, method="inclusive")
    return f"p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms"


async def settle() -> None:
    """Lets the server finish with the arrivals before anything is timed."""
    await asyncio.sleep(_SETTLE_SECONDS)


def report(measure: str, figure: str) -> None:
    print(f"{measure:<58} {figure}", flush=True)
