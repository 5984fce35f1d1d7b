import argparse
import asyncio
import os
import resource
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path

from benchmarks.speed import (
    busy,
    events,
    latency,
    pages,
    rest,
    restoring,
    scale,
    seating,
    seeking,
    start_up,
    throughput,
)
from benchmarks.speed.rig import CLIENT_CORE

PARTS: dict[str, Callable[[], Coroutine[None, None, None]]] = {
    "sqlite": throughput.on_sqlite,
    "postgresql": throughput.on_postgresql,
    "latency": latency.single_moves,
    "thinking": latency.beside_hard_games,
    "flood": latency.beside_a_flood,
    "busy": busy.beside_slow_work,
    "spectators": latency.spectators,
    "seating": seating.new_visitors,
    "rest": rest.empty_server,
    "idle": scale.idle_sockets,
    "sockets": scale.sockets,
    "stored": scale.stored_games,
    "restore": restoring.large_site,
    "class": events.full_class,
    "arena": events.full_arena,
    "knock-out": events.full_knock_out,
    "seeking": seeking.everyone_at_once,
    "start": start_up.second_start,
    "wall": pages.wall,
    "page": pages.first_page,
    "drag": pages.dragging,
}

parser = argparse.ArgumentParser(
    prog="python -m benchmarks.speed",
    description="Starts servers on loopback and measures them. Needs Linux and two cores.",
)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument(
    "--beside",
    type=Path,
    metavar="CHECKOUT",
    help="instead, compare sqlite, postgresql, seating, start or page with a checkout's .venv",
)
options = parser.parse_args()
if options.beside:
    PARTS = {
        database: partial(throughput.beside_checkout, options.beside.resolve(), database)
        for database in ("sqlite", "postgresql")
    }
    PARTS["seating"] = partial(seating.new_visitors, options.beside.resolve())
    PARTS["start"] = partial(start_up.second_start, options.beside.resolve())
    PARTS["page"] = partial(pages.first_page, options.beside.resolve())
chosen = options.parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
os.sched_setaffinity(0, [CLIENT_CORE])
for part in chosen:
    asyncio.run(PARTS[part]())
