"""All of this process's rooms. Used on the event loop only."""

import asyncio
from collections.abc import Sequence
from typing import Any

from game.live.room import Follower, Room
from game.live.topic import Address, Snapshot, Topic


class Rooms:
    def __init__(self, topics: Sequence[Topic[Any]]) -> None:
        self.topics = topics
        self._rooms: dict[str, dict[str, Room[Any]]] = {topic.name: {} for topic in topics}
        self.followers_by_player: dict[int, set[Follower]] = {}
        self.to_count: dict[Address, Room[Any]] = {}
        """Rooms whose attendance is to be stored and read again, even if they have emptied."""
        self.counting_wanted = asyncio.Event()

    def of(self, topic_name: str) -> dict[str, Room[Any]]:
        return self._rooms[topic_name]

    def all(self) -> list[Room[Any]]:
        return [room for rooms in self._rooms.values() for room in rooms.values()]

    def any_open(self) -> bool:
        return any(self._rooms.values())

    def hold(self, topic: Topic[Snapshot], key: str) -> Room[Snapshot]:
        """Opens the room before its state is read, so that no change in between is missed."""
        rooms = self._rooms[topic.name]
        room = rooms.get(key)
        if room is None:
            room = rooms[key] = self.to_count.get((topic, key)) or Room(topic, key)
        room.holds += 1
        return room

    def enter(self, room: Room[Snapshot], follower: Follower, snapshot: Snapshot) -> None:
        """Sends the follower the state, and the others too if `snapshot` is news to them."""
        self.show(room, snapshot)
        room.followers.add(follower)
        room.send_state([follower])
        if follower.player is not None:
            self.followers_by_player.setdefault(follower.player, set()).add(follower)
        self._note_visit(room, follower)

    def release(self, room: Room[Any], follower: Follower) -> None:
        """Ends a hold, whether or not the follower had entered."""
        if follower in room.followers:
            room.followers.remove(follower)
            if follower.player is not None:
                self.followers_by_player[follower.player].remove(follower)
                if not self.followers_by_player[follower.player]:
                    del self.followers_by_player[follower.player]
            self._note_visit(room, follower)
        room.holds -= 1
        if not room.holds:
            del self._rooms[room.topic.name][room.key]

    def _note_visit(self, room: Room[Any], follower: Follower) -> None:
        seats = room.counted_as(follower)
        room.visited.update(seats)
        if seats or follower.at_board:
            self.recount(room)

    def note_hidden(self, room: Room[Any], follower: Follower) -> None:
        """The follower's tab has gone out of sight, or has come back."""
        if room.topic.counts_hidden and follower in room.followers and room.counted_as(follower):
            self.recount(room)

    def show(self, room: Room[Snapshot], snapshot: Snapshot) -> None:
        before = room.snapshot
        is_news = room.show(snapshot)
        if is_news and before is not None and room.topic.reseats(before, snapshot):
            self.recount(room)

    def recount(self, room: Room[Any]) -> None:
        self.to_count[room.topic, room.key] = room
        self.counting_wanted.set()

    def recount_keys(self, keys: Sequence[str]) -> None:
        for rooms in self._rooms.values():
            for key in keys:
                if key in rooms:
                    self.recount(rooms[key])
