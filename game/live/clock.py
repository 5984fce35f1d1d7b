"""The service clock: wall time less every spell in which no process reached the database.

Game clocks and absences are measured on it, so an outage costs nobody any time. Nor
does it follow a wall clock that is set, in either direction.
"""

import time
from contextlib import nullcontext

from django.db import transaction

from game.live.clock_gaps import SHORTEST_GAP_MS, record_jump
from game.live.news import NewsMissed, tell_after_commit
from game.models import Heartbeat

BEAT_EVERY_SECONDS = 0.5
REST_SECONDS = 60
"""Between two beats while nobody is there and no clock will run out soon."""
OUTAGE_AFTER_MS = 1_500
RECONNECT_GRACE_MS = 4_000
"""Credited on top of an outage, because a page may wait three seconds before it tries again."""

_OUTAGE_AT_REST_AFTER_MS = REST_SECONDS * 1000 + 3_000
_ANYTHING_MAY_CHANGE_MS = 10_000
"""An outage this long may have been a restore, after which a socket's login may be void."""
_BEAT_DUE_MS = 400
_MISSED_BEAT_MS = 750
_SKEW_MS = 1_000
"""How far one machine's clock may lag another's before it counts as set back."""


def _wall_time() -> int:
    return time.time_ns() // 1_000_000


class ServiceClock:
    def __init__(self) -> None:
        self._beat_at = 0
        self._rested = False
        self.may_rest = False
        self.downtime = 0

    def now(self) -> int:
        """The time to judge by. If an outage may have passed, it is credited first."""
        wall_time = _wall_time()
        if not self._has_beaten_lately(wall_time):
            self.beat()
        return wall_time - self.downtime

    def _has_beaten_lately(self, wall_time: int) -> bool:
        return 0 <= wall_time - self._beat_at <= OUTAGE_AFTER_MS

    def reading(self) -> int:
        """The time to display. Needs no database, and stands still while that is away."""
        silence = _OUTAGE_AT_REST_AFTER_MS if self._rested else OUTAGE_AFTER_MS
        return min(self.at_most(), self._beat_at + silence - self.downtime)

    def at_most(self) -> int:
        """A time that `now` has not passed. Needs no database."""
        return max(_wall_time(), self._beat_at) - self.downtime

    def keep_up(self, after_failure: bool) -> None:
        """Beats if it is time to. Call it outside a transaction, which might undo the beat.

        A short silence is usually a busy process, but after a failure it was an outage.
        """
        if after_failure:
            self.beat(_MISSED_BEAT_MS)
        elif self._rested != self.may_rest or not 0 <= _wall_time() - self._beat_at < _BEAT_DUE_MS:
            self.beat()

    def beat(self, outage_after_ms: int = OUTAGE_AFTER_MS) -> None:
        # A process that has just started, or has just failed, cannot vouch for the silence.
        was_up = self._beat_at and outage_after_ms == OUTAGE_AFTER_MS
        rests = self.may_rest
        while True:
            stored, _ = Heartbeat.objects.get_or_create(pk=1, defaults={"wall_time": _wall_time()})
            # Taken after the read, so that only a clock that was set back can be behind it.
            wall_time = _wall_time()
            gap, downtime = wall_time - stored.wall_time, stored.downtime
            is_rest = was_up and stored.is_resting
            if gap > (_OUTAGE_AT_REST_AFTER_MS if is_rest else outage_after_ms):
                downtime += gap + RECONNECT_GRACE_MS
            elif gap < -_SKEW_MS:
                downtime += gap
            elif gap < 0:
                break
            unchanged = Heartbeat.objects.filter(wall_time=stored.wall_time)
            is_jump = abs(gap) > SHORTEST_GAP_MS
            with transaction.atomic() if is_jump else nullcontext():
                if unchanged.update(wall_time=wall_time, downtime=downtime, is_resting=rests):
                    if is_jump:
                        record_jump(stored.wall_time, wall_time)
                    break
        if self._beat_at and abs(downtime - self.downtime) > _ANYTHING_MAY_CHANGE_MS:
            tell_after_commit(NewsMissed())
        self.downtime, self._beat_at, self._rested = downtime, wall_time, rests


service_clock = ServiceClock()
