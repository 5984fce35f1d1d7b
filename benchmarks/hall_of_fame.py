"""What the Hall of Fame's pages and a profile cost as the site grows.

    python -m benchmarks.hall_of_fame --entries 1000000

It fills a scratch database to a tenth of that size and another to the full size, each in its own
process, then asks the two for each page in turn, so that a busy machine slows both alike.
CPU time includes SQLite's work, but not that of a PostgreSQL server.
"""

import argparse
import logging
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from multiprocessing.connection import Connection
from typing import Any

import django


def _serve(entries: int, database_url: str, pipe: Connection) -> None:
    """Fills a database, then times each page that the pipe asks for."""
    with tempfile.TemporaryDirectory(prefix="sixdots-benchmark-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="sixdots_site.settings",
            SIXDOTS_DATA_DIR=folder,
            DATABASE_URL=database_url,
            REDIS_URL="",
        )
        django.setup()
        logging.disable(logging.INFO)
        from benchmarks.crowded_site import fill

        client, pages = fill(entries)
        if sys.platform == "linux":
            # A virtual machine's cores differ in speed by more than the two sizes do.
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        pipe.send(list(pages))
        while name := pipe.recv():
            wall, cpu = time.perf_counter(), time.thread_time()
            status = client.get(pages[name]).status_code
            pipe.send((time.perf_counter() - wall, time.thread_time() - cpu))
            assert status == 200, (name, status)


def _time(pipe: Any, page: str) -> tuple[float, float]:
    pipe.send(page)
    wall, cpu = pipe.recv()
    return wall * 1000, cpu * 1000


def _row(page: str, pipes: list[Any], repeats: int) -> str:
    rounds = [[_time(pipe, page) for pipe in pipes] for _ in range(repeats)]
    cells = [page]
    for clock in (0, 1):
        small, large = (statistics.median(each[size][clock] for each in rounds) for size in (0, 1))
        cells += [f"{small:.1f}", f"{large:.1f}", f"{large / small - 1:+.0%}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=101)
    parser.add_argument(
        "--databases", nargs=2, default=["", ""], metavar="URL", help="two empty databases to fill"
    )
    options = parser.parse_args()
    if options.entries < 10_000:
        parser.error("--entries must be at least 10000")
    sizes = (options.entries // 10, options.entries)
    spawn = multiprocessing.get_context("spawn")
    pipes, workers = [], []
    for size, url in zip(sizes, options.databases, strict=True):
        ours, theirs = spawn.Pipe()
        workers.append(spawn.Process(target=_serve, args=(size, url, theirs), daemon=True))
        workers[-1].start()
        theirs.close()
        pipes.append(ours)
    pages, _ = (pipe.recv() for pipe in pipes)

    columns = (f"{clock} at {sizes[0]:,} | at {sizes[1]:,} | growth" for clock in ("Time", "CPU"))
    print(f"| Median ms | {' | '.join(columns)} |\n{'|---' * 7}|")
    for page in pages:
        print(_row(page, pipes, options.repeats), flush=True)
    for pipe, worker in zip(pipes, workers, strict=True):
        pipe.send(None)
        worker.join()


if __name__ == "__main__":
    main()
