"""Reads rooms again when news says that they have changed, and finds those whose news was lost."""

import asyncio
import time
from typing import Any

from game.common.helpings import in_helpings
from game.common.refusal import Refusal
from game.live.database import Database
from game.live.room import Room
from game.live.rooms import Rooms

_ROOMS_AT_ONCE = 500


class Refresher:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._due: list[Room[Any]] = []
        self._wanted = asyncio.Event()

    def topic_changed(self, topic_name: str, key: str) -> None:
        if room := self._rooms.of(topic_name).get(key):
            self.mark_stale(room)

    def player_changed(self, player: int) -> None:
        for room in self._rooms.all():
            if room.snapshot is not None and room.topic.mentions(room.snapshot, player):
                self.mark_stale(room)
        for follower in self._rooms.followers_by_player.get(player, ()):
            follower.check_again()

    def anything_changed(self) -> None:
        for room in self._rooms.all():
            self.mark_stale(room)
        for followers in self._rooms.followers_by_player.values():
            for follower in followers:
                follower.check_again()

    def mark_stale(self, room: Room[Any]) -> None:
        if room.is_stale:
            return
        room.is_stale = True
        wait = room.next_read_at - time.monotonic()
        if wait > 0:
            asyncio.get_running_loop().call_later(wait, self._make_due, room)
        else:
            self._make_due(room)

    def _make_due(self, room: Room[Any]) -> None:
        self._due.append(room)
        self._wanted.set()

    async def refresh_when_wanted(self, database: Database) -> float:
        await self._wanted.wait()
        self._wanted.clear()
        due, self._due = self._due, []
        for room in due:
            room.is_stale = False
            room.next_read_at = time.monotonic() + room.topic.merge_seconds
        for topic in self._rooms.topics:
            rooms = [room for room in due if room.topic is topic and room.holds]
            for helping in in_helpings(rooms, _ROOMS_AT_ONCE):
                await self._read(database, helping)
        return 0

    async def _read(self, database: Database, rooms: list[Room[Any]]) -> None:
        try:
            found = await database.read(rooms[0].topic.read, [room.key for room in rooms])
        except Refusal:
            # `compare_revisions` finds them again once the database is back.
            return
        for room in rooms:
            if room.key in found:
                self._rooms.show(room, found[room.key])
            else:
                for follower in list(room.followers):
                    follower.show_gone(room)

    async def compare_revisions(self, database: Database) -> None:
        for topic in self._rooms.topics:
            rooms = [room for room in self._rooms.of(topic.name).values() if room.followers]
            if rooms:
                shown = {room.key: room.revision for room in rooms}
                stored = await database.read(topic.stored_revisions, list(shown))
                for room in rooms:
                    # One that changed during the read is getting its news.
                    if stored.get(room.key) != shown[room.key] == room.revision:
                        self.mark_stale(room)
