"""What the rating boards, Pairs and a staff search cost as the site grows.

    python -m benchmarks.rating_boards --players 100000

It lists a tenth of that many players on a scratch database, times each page, and does so again
with them all. The figure is the least CPU time of many tries, which a busy machine disturbs
least. It includes SQLite's work.
"""

import argparse
import logging
import os
import tempfile
import time

import django
from django.core.management import call_command

_PAGES = (
    *("/hall-of-fame/ratings", "/hall-of-fame/ratings?page=40", "/api/ratings?page=20"),
    *("/admin/game/rating/pairs", "/admin/game/player/?q=nobody"),
)


def _add_results(players: int) -> None:
    """Four between each two of the newest players. One pair in twenty has only short ones."""
    from django.db import transaction
    from django.utils import timezone

    from game.models import Player, RatingChange
    from game.ratings.actions.inspect import recount

    newest = list(Player.objects.order_by("-pk").values_list("pk", flat=True)[:players])
    alike = {"variant": "classic", "score": 1, "step": 1, "shapes": "-", "made_at": timezone.now()}
    sides = RatingChange.objects.bulk_create(
        RatingChange(player_id=one, opponent_id=other, is_short=number % 20 == 0, **alike)
        for number, (other, one) in enumerate(zip(newest[::2], newest[1::2], strict=False))
        for _ in range(4)
    )
    with transaction.atomic():
        for side in sides[::80]:
            recount(side)


def _least_ms(path: str, repeats: int) -> float:
    from django.test import Client

    from game.models import Account

    client, times = Client(headers={"host": "localhost"}), []
    if path.startswith("/admin/"):
        staff = {"is_staff": True, "is_superuser": True}
        client.force_login(Account.objects.get_or_create(staff, username="Mo")[0])
    for _ in range(repeats):
        started = time.thread_time()
        status = client.get(path).status_code
        times.append(time.thread_time() - started)
        assert status == 200, (path, status)
    return min(times) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=101)
    options = parser.parse_args()
    few = options.players // 10
    with tempfile.TemporaryDirectory(prefix="sixdots-benchmark-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="sixdots_site.settings",
            SIXDOTS_DATA_DIR=folder,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        from tests.support.rated_crowd import add_rated_players

        logging.disable(logging.INFO)
        call_command("migrate", verbosity=0)
        columns = []
        for added in (few, options.players - few):
            add_rated_players(added)
            _add_results(added)
            columns.append([_least_ms(path, options.repeats) for path in _PAGES])
    print(f"| Least CPU ms | At {few:,} | At {options.players:,} |\n|---|--:|--:|")
    for path, small, large in zip(_PAGES, *columns, strict=True):
        print(f"| `{path}` | {small:.1f} | {large:.1f} |")


if __name__ == "__main__":
    main()
