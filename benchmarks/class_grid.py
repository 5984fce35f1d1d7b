"""What the grid of who understood costs for 100 pupils with a year's work.

    python -m benchmarks.class_grid

Two classes in one scratch database have the same pupils, tasks and work, and one has a tenth of
the other's games. Each page is asked for in turn, so that a busy machine slows both alike.
"""

import argparse
import logging
import os
import statistics
import tempfile
import time

import django

PAGES = {
    "the grid": "/class/{}/progress",
    "the API": "/api/groups/{}/progress",
    "the spreadsheet": "/api/groups/{}/progress.csv",
}


def _measure(games: int, tasks: int, repeats: int) -> None:
    from django.core.management import call_command
    from django.test import Client

    from benchmarks.school_year import fill_class
    from game.accounts.actions.sign_up import sign_up
    from game.models import Account

    call_command("migrate", verbosity=0)
    account = Account(username="Teacher")
    teacher = sign_up(account, None)
    sizes = (games // 10, games)
    groups = [fill_class(teacher, f"Year {size}", size, tasks).pk for size in sizes]
    client = Client(HTTP_HOST="localhost")
    client.force_login(account)

    def cost(path: str) -> float:
        started = time.thread_time()
        assert client.get(path).status_code == 200, path
        return (time.thread_time() - started) * 1000

    print(f"| Median CPU ms | {sizes[0]} games a pupil | {sizes[1]} | Ratio |\n{'|---' * 4}|")
    for name, page in PAGES.items():
        rounds = [[cost(page.format(group)) for group in groups] for _ in range(repeats)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {small:.0f} | {large:.0f} | {large / small:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each pupil")
    parser.add_argument("--tasks", type=int, default=80)
    parser.add_argument("--repeats", type=int, default=11)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="sixdots-benchmark-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="sixdots_site.settings",
            SIXDOTS_DATA_DIR=folder,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        logging.disable(logging.INFO)
        _measure(options.games, options.tasks, options.repeats)


if __name__ == "__main__":
    main()
