"""Who is connected to a game, an event or the lobby, over all processes."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from game.models import Attendance, Process
from game.models.attendance import BY_REQUEST, WATCHERS, hidden_seat
from game.referee.match import Match

PROCESS_DEAD_AFTER_MS = 5_000
REQUEST_COUNTS_FOR_MS = 15_000
_REQUEST_LOOKS_FOR_MS = 2_500


class Presence(NamedTuple):
    watching: int
    online: frozenset[int]
    left_at: dict[int, int]

    def absences(self, match: Match) -> dict[int, int]:
        """For each person's seat that is not connected, since when."""
        # A host is often away sending the link, and that time is not held against them.
        began_at = match.waiting_since - sum(match.times)
        return {
            seat: max(
                match.resumed_at,
                0 if match.has_moved(seat) else began_at,
                self.left_at.get(seat, began_at),
            )
            for seat in match.people
            if seat not in self.online
        }


def live_processes(now: int) -> frozenset[str]:
    live = Process.objects.filter(beat_at__gt=now - PROCESS_DEAD_AFTER_MS)
    return frozenset(live.values_list("id", flat=True))


def attendance_now(now: int) -> QuerySet[Attendance]:
    """The rows that say that someone is present."""
    live = Process.objects.filter(beat_at__gt=now - PROCESS_DEAD_AFTER_MS).values("id")
    by_request = Q(process=BY_REQUEST, changed_at__gt=now - REQUEST_COUNTS_FOR_MS)
    return Attendance.objects.filter(Q(process__in=live) | by_request, sockets__gt=0)


def is_looking(places: Collection[tuple[str, int]], now: int) -> bool:
    """Whether a page that is in sight holds one of these rooms and seats, or has just polled."""
    stale = Q(process=BY_REQUEST, changed_at__lt=now - _REQUEST_LOOKS_FOR_MS)
    rows = attendance_now(now).filter(room__in=[room for room, _ in places]).exclude(stale)
    counts: Counter[tuple[str, int]] = Counter()
    for room, seat, sockets in rows.values_list("room", "seat", "sockets"):
        counts[room, seat] += sockets
    return any(counts[room, seat] > counts[room, hidden_seat(seat)] for room, seat in places)


def players_online(now: int) -> int:
    """A player connected to two processes counts twice."""
    live = Process.objects.filter(pk__in=live_processes(now))
    return live.aggregate(players=Sum("players"))["players"] or 0


def presence_in(rooms: Collection[str], now: int) -> dict[str, Presence]:
    beats = dict(Process.objects.values_list("id", "beat_at"))
    watching: dict[str, int] = defaultdict(int)
    online: dict[str, set[int]] = defaultdict(set)
    left_at: dict[str, dict[int, int]] = defaultdict(dict)
    rows = Attendance.objects.filter(room__in=rooms, seat__gte=WATCHERS)
    for room, seat, process, sockets, changed_at in rows.values_list(
        "room", "seat", "process", "sockets", "changed_at"
    ):
        beat_at = beats.get(process, changed_at)
        believed_for = REQUEST_COUNTS_FOR_MS if process == BY_REQUEST else PROCESS_DEAD_AFTER_MS
        connected = sockets and now - beat_at < believed_for
        if seat == WATCHERS:
            watching[room] += sockets if connected else 0
        elif connected:
            online[room].add(seat)
        else:
            # The sockets of a process that died were last known open at its last beat.
            left = max(changed_at, beat_at) if sockets else changed_at
            left_at[room][seat] = max(left, left_at[room].get(seat, 0))
    return {
        room: Presence(watching[room], frozenset(online[room]), left_at[room]) for room in rooms
    }


def absences_from(match: Match, now: int) -> dict[int, int]:
    return presence_in([match.id], now)[match.id].absences(match)


def attendance_changed(since: int, now: int, other_than: str) -> set[str]:
    """Where another process has counted again, or a request has ceased to count."""
    lapsed = (since - REQUEST_COUNTS_FOR_MS, now - REQUEST_COUNTS_FOR_MS)
    changed = Attendance.objects.filter(
        Q(changed_at__gte=since) | Q(changed_at__range=lapsed, process=BY_REQUEST)
    )
    return set(changed.exclude(process=other_than).values_list("room", flat=True))
