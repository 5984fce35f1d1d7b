"""Keeps the stored attendance equal to who is connected to this process."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from game.common.helpings import in_helpings
from game.common.refusal import Refusal
from game.live.attend import record_attendance, report_alive
from game.live.clock import REST_SECONDS, service_clock
from game.live.database import Database
from game.live.link import PROCESS_ID, Link
from game.live.news import AttendanceChanged
from game.live.presence import attendance_changed, live_processes
from game.live.room import Room
from game.live.rooms import Rooms

_GATHER_SECONDS = 0.1
_ROOMS_AT_ONCE = 500
_COMMIT_SLACK_MS = 3_000


class AttendanceRecorder:
    def __init__(
        self, rooms: Rooms, link: Link, then: Callable[[list[Room[Any]]], Awaitable[None]]
    ) -> None:
        self._rooms = rooms
        self._then = then
        self._link = link
        self._processes = frozenset([PROCESS_ID])
        self._checked_at = 0
        self._reported_at: int | None = None
        self.sees_other_processes = False

    async def count_when_wanted(self, database: Database) -> float:
        """One round: waits for a change, then a moment more, so that a crowd is counted once."""
        await self._rooms.counting_wanted.wait()
        await asyncio.sleep(_GATHER_SECONDS)
        self._rooms.counting_wanted.clear()
        rooms = list(self._rooms.to_count.values())
        self._rooms.to_count.clear()
        try:
            for helping in in_helpings(rooms, _ROOMS_AT_ONCE):
                await self._store(database, helping)
                await self._then(helping)
        except Refusal:
            for room in rooms:
                self._count_again(room)
            return 1
        return 0

    def _count_again(self, room: Room[Any]) -> None:
        """The topic may have a newer room by now, which takes over what this one still owes."""
        waiting = self._rooms.to_count.get((room.topic, room.key))
        current = self._rooms.of(room.topic.name).get(room.key) or waiting or room
        current.visited |= room.visited | set(room.recorded)
        self._rooms.recount(current)

    async def _store(self, database: Database, rooms: list[Room[Any]]) -> None:
        counted = [(room, room.attendance(), set(room.visited)) for room in rooms]
        changes = [
            (room.key, seat, counts[seat])
            for room, counts, visited in counted
            for seat in {*counts, *room.recorded, *visited}
            if seat in visited or counts[seat] != room.recorded[seat]
        ]
        if changes:
            await database.write("", partial(record_attendance, changes))
            self._link.send(AttendanceChanged(list({key for key, _, _ in changes})))
        for room, counts, visited in counted:
            room.recorded = counts
            room.visited -= visited

    async def report_alive(self, database: Database) -> None:
        """Keeps this process on the list of live ones, and notices a restore."""
        report = partial(report_alive, len(self._rooms.followers_by_player), self._reported_at)
        self._reported_at, counts_are_stored = await database.write("", report)
        if not counts_are_stored:
            for room in self._rooms.all():
                room.visited.update(room.attendance())
                self._rooms.recount(room)

    async def find_missed_changes(self, database: Database) -> None:
        """Those that no news announced: a process died, news was lost, or a poller went quiet."""
        now = service_clock.reading()
        processes = await database.read(live_processes, now)
        # One that rests may get a player at any moment.
        lately = await database.read(live_processes, now - REST_SECONDS * 1000)
        self.sees_other_processes = bool(lately - {PROCESS_ID})
        if processes != self._processes:
            for room in self._rooms.all():
                self._rooms.recount(room)
        else:
            since = self._checked_at - _COMMIT_SLACK_MS
            changed = await database.read(attendance_changed, since, now, PROCESS_ID)
            self._rooms.recount_keys(list(changed))
        self._processes, self._checked_at = processes, now
