"""What the Hall of Fame's pages and a profile cost as the site grows.

    python -m benchmarks.hall_of_fame --entries 1000000

It fills a scratch database to a tenth of that size and another to the full size, each in its own
process, then asks the two for each page in turn, so that a busy machine slows both alike.
"""

import argparse
import logging
import multiprocessing
import os
import statistics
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
        pipe.send(list(pages))
        while name := pipe.recv():
            started = time.perf_counter()
            status = client.get(pages[name]).status_code
            pipe.send((time.perf_counter() - started) * 1000)
            assert status == 200, (name, status)


def _time(pipe: Any, page: str) -> float:
    pipe.send(page)
    return float(pipe.recv())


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

    print(f"| median ms | {sizes[0]:,} | {sizes[1]:,} | growth |\n|---|---|---|---|")
    for page in pages:
        rounds = [[_time(pipe, page) for pipe in pipes] for _ in range(options.repeats)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {page} | {small:.1f} | {large:.1f} | {large / small - 1:+.0%} |", flush=True)
    for pipe, worker in zip(pipes, workers, strict=True):
        pipe.send(None)
        worker.join()


if __name__ == "__main__":
    main()
