"""The service clock: wall time less every spell in which no process reached the database.

Game clocks and absences are measured on it, so an outage costs nobody any time.
"""

import time

from django.db.models import BigIntegerField, Case, F, Value, When
from django.db.models.functions import Greatest

from game.models import Heartbeat

BEAT_EVERY_SECONDS = 0.5
OUTAGE_AFTER_MS = 1_500
RECONNECT_GRACE_MS = 4_000
"""Credited on top of an outage, because a page may wait three seconds before it tries again."""

_BEAT_DUE_MS = 400
_MISSED_BEAT_MS = 750


def _wall_time() -> int:
    return time.time_ns() // 1_000_000


class ServiceClock:
    def __init__(self) -> None:
        self._beat_at = 0
        self.downtime = 0

    def now(self) -> int:
        """The time to judge by. If an outage may have passed, it is credited first."""
        wall_time = _wall_time()
        if wall_time - self._beat_at > OUTAGE_AFTER_MS:
            self.beat()
        return wall_time - self.downtime

    def reading(self) -> int:
        """The time to display. Needs no database, and stands still while that is away."""
        return min(_wall_time(), self._beat_at + OUTAGE_AFTER_MS) - self.downtime

    def at_most(self) -> int:
        """A time that `now` has not passed. Needs no database."""
        return _wall_time() - self.downtime

    def keep_up(self, after_failure: bool) -> None:
        """Beats if it is time to. Call it outside a transaction, which might undo the beat.

        A short silence is usually a busy process, but after a failure it was an outage.
        """
        if after_failure:
            self.beat(_MISSED_BEAT_MS)
        elif _wall_time() - self._beat_at >= _BEAT_DUE_MS:
            self.beat()

    def beat(self, outage_after_ms: int = OUTAGE_AFTER_MS) -> None:
        wall_time = _wall_time()
        outage = Value(wall_time + RECONNECT_GRACE_MS) - F("wall_time")
        Heartbeat.objects.update(
            downtime=Case(
                When(wall_time__lt=wall_time - outage_after_ms, then=F("downtime") + outage),
                default=F("downtime"),
                output_field=BigIntegerField(),
            ),
            wall_time=Greatest("wall_time", Value(wall_time)),
        )
        heartbeat, _ = Heartbeat.objects.get_or_create(pk=1, defaults={"wall_time": wall_time})
        self.downtime = heartbeat.downtime
        self._beat_at = wall_time


service_clock = ServiceClock()
