"""Stores who is connected here, and tells each room who is connected anywhere."""

import asyncio
from functools import partial

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.database import database
from game.live.link import PROCESS_ID, link
from game.live.presence import Presence, attendance_changed, live_processes, presence_in
from game.live.room import Room
from game.live.rooms import hub
from game.play.actions.attend import record_attendance, report_alive
from game.play.state import presence_message

_GATHER_SECONDS = 0.1
_ROOMS_AT_ONCE = 500
_COMMIT_SLACK_MS = 3_000
_NOBODY = Presence(0, frozenset(), {})


async def count_when_wanted() -> None:
    """One round: waits for a change, then a moment more, so that a crowd is counted once."""
    await hub.counting_wanted.wait()
    await asyncio.sleep(_GATHER_SECONDS)
    hub.counting_wanted.clear()
    rooms = list(hub.to_count.values())
    hub.to_count.clear()
    try:
        for start in range(0, len(rooms), _ROOMS_AT_ONCE):
            await _store(rooms[start : start + _ROOMS_AT_ONCE])
            await _show(rooms[start : start + _ROOMS_AT_ONCE])
    except Refusal:
        for room in rooms:
            _count_again(room)
        await asyncio.sleep(1)


def _count_again(room: Room) -> None:
    """The game may have a newer room by now, which inherits what this one still owes."""
    heir = hub.rooms.get(room.id) or hub.to_count.get(room.id) or room
    heir.visited |= room.visited | set(room.recorded)
    hub.recount(heir)


async def _store(rooms: list[Room]) -> None:
    counted = [(room, room.attendance(), set(room.visited)) for room in rooms]
    changes = [
        (room.id, seat, counts[seat])
        for room, counts, visited in counted
        for seat in {*counts, *room.recorded, *visited}
        if seat in visited or counts[seat] != room.recorded[seat]
    ]
    if changes:
        await database.write("", partial(record_attendance, changes))
        link.send("attendance", list({game for game, _, _ in changes}))
    for room, counts, visited in counted:
        room.recorded = counts
        room.visited -= visited


async def _show(rooms: list[Room]) -> None:
    occupied = [room for room in rooms if room.members]
    if not occupied:
        return
    now = service_clock.reading()
    found = await database.read(presence_in, [room.id for room in occupied], now)
    for room in occupied:
        assert room.match is not None
        presence = found[room.id]
        # Outside friend games, an empty gallery goes without saying.
        assumed = None if room.match.mode == "friend" else _NOBODY
        text = presence_message(room.match, presence, now)
        for member in room.members:
            if (member.presence_seen or assumed) != presence:
                member.presence_seen = presence
                member.deliver(text)


def recount(game_ids: list[str]) -> None:
    for game_id in game_ids:
        if room := hub.rooms.get(game_id):
            hub.recount(room)


class Roll:
    """Keeps this process on the list of live ones, and notices what no news announced:
    a process that died, news that Redis dropped, or a restore.
    """

    def __init__(self) -> None:
        self._processes = frozenset([PROCESS_ID])
        self._checked_at = 0
        self._reported_at: int | None = None

    @property
    def has_others(self) -> bool:
        return bool(self._processes - {PROCESS_ID})

    async def report(self) -> None:
        report = partial(report_alive, len(hub.sockets_by_player), self._reported_at)
        self._reported_at, counts_stand = await database.write("", report)
        if not counts_stand:
            for room in hub.rooms.values():
                room.visited.update(room.attendance())
                hub.recount(room)

    async def mend(self) -> None:
        now = service_clock.reading()
        processes = await database.read(live_processes, now)
        if processes != self._processes:
            recount(list(hub.rooms))
        elif len(processes) > 1:
            since = self._checked_at - _COMMIT_SLACK_MS
            recount(list(await database.read(attendance_changed, since, PROCESS_ID)))
        self._processes, self._checked_at = processes, now
