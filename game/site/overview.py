"""What the staff's overview says of the site's health."""

import shutil
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.formats import date_format

from game.models import Game, OwedMail
from game.site.backup_folder import backups_newest_first
from game.site.daily_backups import backup_problem
from sixdots_site import __version__
from sixdots_site.logs import recent_errors

_DAYS_SHOWN = 7
_LITTLE_ROOM = 200 * 1024 * 1024


def site_health() -> dict[str, Any]:
    newest = next((file.stat() for file in backups_newest_first()), None)
    free = shutil.disk_usage(settings.DATA_DIR).free
    mail = OwedMail.objects.all()
    days = _games_a_day(minute=timezone.now().replace(second=0, microsecond=0))
    return {
        "version": __version__,
        "backed_up_at": newest and datetime.fromtimestamp(newest.st_mtime, UTC),
        "backups_kept": settings.DAILY_BACKUPS,
        "backup_problem": backup_problem(),
        "free_bytes": free,
        # A restore needs room for the backup, for the data that it replaces and for a log.
        "is_short_of_room": free < _LITTLE_ROOM + 3 * (newest.st_size if newest else 0),
        "can_send_mail": settings.CAN_SEND_MAIL,
        "waiting_mail": mail.count(),
        "failed_mail": mail.exclude(problem="").order_by("-due_at").first(),
        "errors": recent_errors.newest_first(),
        "days": [(date_format(day, "D j M"), count) for day, count in days],
        "most_games": max(count for _day, count in days) or 1,
    }


@lru_cache(maxsize=1)
def _games_a_day(minute: datetime) -> list[tuple[date, int]]:
    """Once a minute at most, as it reads every game. An index would slow the start of each."""
    midnight, day = datetime.combine(minute.date(), time(), UTC), timedelta(days=1)
    starts = [midnight - ago * day for ago in range(_DAYS_SHOWN)]
    counts = (
        Game.objects.filter(created_at__gte=starts[-1])
        .exclude(moves="")
        .aggregate(
            **{
                f"day{ago}": Count(
                    "pk", filter=Q(created_at__gte=start, created_at__lt=start + day)
                )
                for ago, start in enumerate(starts)
            }
        )
    )
    return [(start.date(), counts[f"day{ago}"]) for ago, start in enumerate(starts)]
