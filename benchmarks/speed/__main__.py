import argparse
import asyncio
import os
import resource

from benchmarks.speed import latency, pages, scale, throughput
from benchmarks.speed.rig import CLIENT_CORE

PARTS = {
    "sqlite": throughput.on_sqlite,
    "postgresql": throughput.on_postgresql,
    "latency": latency.single_moves,
    "thinking": latency.beside_hard_games,
    "flood": latency.beside_a_flood,
    "spectators": latency.spectators,
    "sockets": scale.sockets,
    "stored": scale.stored_games,
    "page": pages.first_page,
    "drag": pages.dragging,
}

parser = argparse.ArgumentParser(
    prog="python -m benchmarks.speed",
    description="Starts servers on loopback and measures them. Needs Linux and two cores.",
)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
os.sched_setaffinity(0, [CLIENT_CORE])
for part in chosen:
    asyncio.run(PARTS[part]())
