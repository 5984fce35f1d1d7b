"""What a server costs while nobody uses it."""

import asyncio
from pathlib import Path

from benchmarks.speed.rig import processor_seconds, report, serving
from tests.support.server import Server

_SETTLE_SECONDS = 15
_SECONDS = 180


def _bytes_written(server: Server) -> int:
    counts = Path(f"/proc/{server.process.pid}/io").read_text()
    return int(counts.split("\nwrite_bytes:")[1].split()[0])


async def empty_server() -> None:
    with serving() as server:
        await asyncio.sleep(_SETTLE_SECONDS)
        seconds, written = processor_seconds(server), _bytes_written(server)
        await asyncio.sleep(_SECONDS)
        share = (processor_seconds(server) - seconds) / _SECONDS
        rate = (_bytes_written(server) - written) / _SECONDS / 1000
    report("An empty, idle server", f"{share:.2%} of a core; {rate:.2f} KB/s written")
