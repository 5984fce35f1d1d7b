"""From the command to the first page, when the data folder is already there."""

import os
import signal
import time
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.speed.rig import ALL_CORES, children_on, manage_in, processor_seconds, report
from tests.support.server import ROOT, Server
from tests.support.services import is_listening

_STARTS = 7


def _start_once(server: Server) -> tuple[float, float]:
    started = time.perf_counter()
    with children_on(*ALL_CORES):
        server.launch()
    try:
        while not is_listening(server.port):
            assert server.process.poll() is None, server.log
            time.sleep(0.005)
        browser = HTTPConnection("127.0.0.1", server.port)
        browser.request("GET", "/")
        assert browser.getresponse().status == 200
        return time.perf_counter() - started, processor_seconds(server)
    finally:
        server.stop(signal.SIGTERM)


async def second_start(other: Path | None = None) -> None:
    """With another checkout, the two are started in turns."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as folder:
        servers = {
            name: Server(
                Path(folder, name),
                command=manage_in(root),
                PYTHONPYCACHEPREFIX=str(Path(folder, "bytecode")),
            )
            for name, root in (("Start-up", ROOT), ("The other's start-up", other))
            if root
        }
        # The first turn migrates, and compiles the modules.
        _, *turns = [list(map(_start_once, servers.values())) for _ in range(1 + _STARTS)]
    for name, starts in zip(servers, zip(*turns, strict=True), strict=True):
        seconds, processor = map(median, zip(*starts, strict=True))
        report(name, f"{seconds:.2f} s, and {processor:.2f} s of processor time")
