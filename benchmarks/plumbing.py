"""The plumbing that is written by hand, beside the library that could replace it.

Run `python -m benchmarks.plumbing`. Times are processor time over all threads, as the median of
rounds that take turns. Requests go straight to the ASGI application, with no socket.
"""

import asyncio
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import django
from asgiref.sync import ThreadSensitiveContext
from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.redis import RedisCache
from django.core.handlers.asgi import ASGIHandler
from django.core.management import call_command
from django.db.backends.signals import connection_created
from redis import RedisError
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from game.sim.position import Position
from game.sim.variants import VARIANTS
from sixdots_site.cache import SharedCache
from tests.support.services import Redis

ROUNDS = 7
AT_ONCE = 60
GUESSES = 20

Application = Callable[[Any, Any, Any], Awaitable[None]]


async def get(application: Application, path: str, encoding: bytes = b"gzip") -> bytes:
    headers = [(b"host", b"localhost"), (b"accept-encoding", encoding)]
    scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": headers}
    received: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    sent: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    received.put_nowait({"type": "http.request"})
    await application({**scope, "client": ("127.0.0.1", 1)}, received.get, sent.put)
    assert sent.get_nowait()["status"] == 200, path
    return b"".join(sent.get_nowait().get("body", b"") for _ in range(sent.qsize()))


async def milliseconds(rivals: dict[str, Application], paths: list[str]) -> dict[str, float]:
    """What it costs each rival to answer all of the paths, one after another."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(ROUNDS):
        for name, application in rivals.items():
            started = time.process_time()
            for path in paths:
                await get(application, path)
            times[name].append(1000 * (time.process_time() - started))
    return {name: median(each) for name, each in times.items()}


async def compare_static_files(ours: Application, scratch: Path) -> None:
    page = (await get(ours, "/", b"identity")).decode()
    paths = sorted(set(re.findall(r'"(/static/[^"]+)"', page)))
    collected = scratch / "static"
    for path in paths:
        file = collected / path.removeprefix(settings.STATIC_URL)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(await get(ours, path, b"identity"))
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for file in list(collected.rglob("*.*")):
        if compressor.should_compress(file.name):
            compressor.compress(file)
    rivals = {
        "ours": ours,
        "ServeStatic, collected": ServeStaticASGI(None, collected, settings.STATIC_URL),
    }
    print(f"The first page's {len(paths)} static files")
    for name, spent in (await milliseconds(rivals, paths)).items():
        size = sum([len(await get(rivals[name], path)) for path in paths])
        print(f"  {name}: {spent:.1f} ms, {size / 1000:.0f} KB")


def on_kept_threads(handler: Application, count: int) -> Application:
    """The nearest that Django's handler comes to a pool, with what asgiref offers."""
    free: asyncio.Queue[ThreadPoolExecutor] = asyncio.Queue()
    for _ in range(count):
        free.put_nowait(ThreadPoolExecutor(1))

    async def application(scope: Any, receive: Any, send: Any) -> None:
        thread = await free.get()
        async with ThreadSensitiveContext(executor=thread):
            await handler(scope, receive, send)
        free.put_nowait(thread)

    return application


async def compare_handlers(rivals: dict[str, Application]) -> None:
    opened: list[object] = []
    connection_created.connect(lambda sender, **_: opened.append(sender), weak=False)
    print(f"One request; database connections opened for {AT_ONCE} at once")
    for name, application in rivals.items():
        opened.clear()
        await asyncio.gather(*(get(application, "/hall-of-fame") for _ in range(AT_ONCE)))
        print(f"  {name}: {len(opened)} connections")
    for path in ("/robots.txt", "/hall-of-fame"):
        for name, spent in (await milliseconds(rivals, [path] * 40)).items():
            print(f"  {name}: {spent / 40:.2f} ms for {path}")


def compare_caches() -> None:
    redis = Redis().start()
    patience = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25}
    rivals: dict[str, BaseCache] = {
        "ours": SharedCache(redis.url, {"OPTIONS": {"MAX_ENTRIES": 100}}),
        "Django's": RedisCache(redis.url, {"OPTIONS": patience}),
    }
    print(f"Counting {GUESSES} password guesses while Redis hangs")
    redis.process.send_signal(signal.SIGSTOP)
    try:
        for name, cache in rivals.items():
            counted, started = 0, time.monotonic()
            for _ in range(GUESSES):
                with suppress(RedisError):
                    counted = 1 if cache.add("guesses", 1) else cache.incr("guesses")
            print(f"  {name}: {counted} counted, {time.monotonic() - started:.2f} s of waiting")
    finally:
        redis.process.send_signal(signal.SIGCONT)
        redis.stop()


def time_kernels(runtime: str) -> None:
    """Runs in a process of its own, as the flag is read when the kernels are imported."""
    from numba import njit

    with patch("numba.njit", lambda **options: njit(**{**options, "_nrt": runtime == "on"})):
        from game.sim.search.playouts import Simulator

    for name in ("three-players", "big"):
        position, rng = Position.start(VARIANTS[name]), Random(0)
        for _ in range(30):
            position = position.play(*rng.choice(position.safe_moves()))
        simulator, move, times = Simulator(position), position.safe_moves()[0], []
        for _ in range(3 * ROUNDS):
            started = time.process_time()
            simulator.total_score(move, 256, 0)
            times.append(1000 * (time.process_time() - started))
        print(f"  reference counts {runtime}: {median(times):.1f} ms in {name}")


async def compare_requests(scratch: Path) -> None:
    from sixdots_site.http import THREADS, PooledHandler

    ours = PooledHandler()
    await compare_handlers(
        {
            "ours": ours,
            "Django's": ASGIHandler(),
            "Django's, on kept threads": on_kept_threads(ASGIHandler(), THREADS),
        }
    )
    await compare_static_files(ours, scratch)


def main() -> None:
    with TemporaryDirectory() as scratch:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="sixdots_site.settings",
            SIXDOTS_DATA_DIR=scratch,
            SIXDOTS_PUBLIC_URL="",
            SIXDOTS_RATE_LIMITS="off",
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        asyncio.run(compare_requests(Path(scratch)))
    compare_caches()
    print("256 playouts from line 30", flush=True)
    for runtime in ("off", "on"):
        subprocess.run([sys.executable, "-m", "benchmarks.plumbing", runtime], check=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        time_kernels(sys.argv[1])
    else:
        main()
