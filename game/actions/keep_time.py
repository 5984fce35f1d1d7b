"""The service clock: wall time less every spell in which no process reached the database.

Game clocks and absences are measured on it, so an outage costs nobody any time.
"""

import time

from django.db.models import BigIntegerField, Case, F, Value, When
from django.db.models.functions import Greatest

from game.models import Heartbeat, Process
from game.rooms.link import PROCESS_ID

BEAT_EVERY_SECONDS = 0.5
OUTAGE_AFTER_MS = 1_500
RECONNECT_GRACE_MS = 2_000
"""Credited on top of an outage, because clients take a moment to come back."""


def _wall_time() -> int:
    return time.time_ns() // 1_000_000


class ServiceClock:
    def __init__(self) -> None:
        self._beat_at = 0
        self._downtime = 0

    def now(self) -> int:
        """The time to judge by. If an outage may have passed, it is credited first."""
        wall_time = _wall_time()
        if wall_time - self._beat_at > OUTAGE_AFTER_MS:
            self.beat()
        return wall_time - self._downtime

    def reading(self) -> int:
        """The time to display. Needs no database, and stands still while that is away."""
        return min(_wall_time(), self._beat_at + OUTAGE_AFTER_MS) - self._downtime

    def beat(self) -> None:
        wall_time = _wall_time()
        outage = Value(wall_time + RECONNECT_GRACE_MS) - F("wall_time")
        Heartbeat.objects.update(
            downtime=Case(
                When(wall_time__lt=wall_time - OUTAGE_AFTER_MS, then=F("downtime") + outage),
                default=F("downtime"),
                output_field=BigIntegerField(),
            ),
            wall_time=Greatest("wall_time", Value(wall_time)),
        )
        heartbeat, _ = Heartbeat.objects.get_or_create(pk=1, defaults={"wall_time": wall_time})
        self._downtime = heartbeat.downtime
        self._beat_at = wall_time


service_clock = ServiceClock()


def report_alive(players: int) -> None:
    service_clock.beat()
    status = {"beat_at": service_clock.reading(), "players": players}
    if not Process.objects.filter(pk=PROCESS_ID).update(**status):
        Process.objects.create(pk=PROCESS_ID, **status)
