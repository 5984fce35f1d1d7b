"""Storing which processes are up, and who is connected to them."""

from collections.abc import Collection, Iterable

from game.live.clock import service_clock
from game.live.link import PROCESS_ID
from game.live.news import AttendanceChanged, tell_after_commit
from game.live.presence import REQUEST_COUNTS_FOR_MS
from game.models import Attendance, Process
from game.models.attendance import BY_REQUEST

_RENEW_AFTER_MS = 1_000


def report_alive(players: int, last_report: int | None) -> tuple[int, bool]:
    """Returns the time of this report, and whether the last one was still stored.

    If it was not, the data has been restored, and this process's stored counts are void.
    """
    now = service_clock.now()
    status = {"beat_at": now, "players": players}
    if Process.objects.filter(pk=PROCESS_ID, beat_at=last_report or 0).update(**status):
        return now, True
    Process.objects.update_or_create(pk=PROCESS_ID, defaults=status)
    if last_report is not None:
        Attendance.objects.filter(process=PROCESS_ID, sockets__gt=0).update(
            sockets=0, changed_at=now
        )
    return now, last_report is None


def record_attendance(counts: Iterable[tuple[str, int, int]], process: str = PROCESS_ID) -> None:
    """Stores a process's counts, each a room, a seat and its open sockets."""
    now = service_clock.now()
    Attendance.objects.bulk_create(
        [
            Attendance(room=room, seat=seat, process=process, sockets=sockets, changed_at=now)
            for room, seat, sockets in counts
        ],
        update_conflicts=True,
        unique_fields=["room", "seat", "process"],
        update_fields=["sockets", "changed_at"],
    )


def attend_by_request(key: str, seats: Collection[int]) -> None:
    """Counts a player with no socket as present for a short while."""
    if not seats:
        return
    now = service_clock.now()
    rows = Attendance.objects.filter(room=key, seat__in=seats, process=BY_REQUEST)
    age = now - min(rows.values_list("changed_at", flat=True), default=0)
    if age >= _RENEW_AFTER_MS:
        record_attendance([(key, seat, 1) for seat in seats], BY_REQUEST)
    if age >= REQUEST_COUNTS_FOR_MS:
        tell_after_commit(AttendanceChanged([key]))
