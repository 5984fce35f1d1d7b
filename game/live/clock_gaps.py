"""Dates that the site did not see pass. It cannot tell a long break from a clock that is wrong."""

from datetime import UTC, datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from game.models import ClockGap, Heartbeat

SHORTEST_GAP_MS = 60_000
LONG_GAP = timedelta(days=3)
"""More than a weekend."""
DOUBTED_FOR = timedelta(days=7)


def _date(wall_time: int) -> datetime:
    return datetime.fromtimestamp(wall_time / 1000, UTC)


def record_jump(before: int, after: int) -> None:
    """Of the wall clock between two heartbeats. Setting it back takes back the gaps beyond."""
    began_at, now = _date(before), _date(after)
    if began_at < now:
        ClockGap.objects.create(began_at=began_at, ended_at=now)
    else:
        ClockGap.objects.filter(began_at__gte=now).delete()
        ClockGap.objects.filter(ended_at__gt=now).update(ended_at=now)


def long_gaps() -> QuerySet[ClockGap]:
    return ClockGap.objects.filter(ended_at__gt=F("began_at") + LONG_GAP)


def trusted_now() -> datetime:
    """The date to delete by: now, less each long gap until the date after it has held a while."""
    now = timezone.now()
    beats = [_date(each) for each in Heartbeat.objects.values_list("wall_time", flat=True)]
    # The next heartbeat records this one.
    trusted = next((beat for beat in beats if now - beat > LONG_GAP), now)
    for gap in long_gaps().filter(ended_at__gt=now - DOUBTED_FOR):
        trusted -= gap.ended_at - gap.began_at
    return trusted
