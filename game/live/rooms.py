"""All of this process's rooms. Used on the event loop only."""

import asyncio
from collections import Counter

from game.live.room import Member, Room
from game.referee.match import Match


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.sockets_by_player: Counter[int] = Counter()
        self.to_count: dict[str, Room] = {}
        """Rooms whose attendance is to be stored and read again, even if they have emptied."""
        self.counting_wanted = asyncio.Event()

    def hold(self, game_id: str) -> Room:
        """Opens the room before the game is read, so that no change in between is missed."""
        room = self.rooms.get(game_id)
        if room is None:
            room = self.rooms[game_id] = self.to_count.get(game_id) or Room(game_id)
        room.holds += 1
        return room

    def release(self, room: Room) -> None:
        room.holds -= 1
        if not room.holds:
            del self.rooms[room.id]

    def enter(self, room: Room, member: Member, now: int) -> None:
        room.members.add(member)
        room.send_state({member}, now)
        if room.pick:
            member.deliver(room.pick)
        self._note_visit(room, member, +1)

    def leave(self, room: Room, member: Member) -> None:
        room.members.remove(member)
        self._note_visit(room, member, -1)

    def _note_visit(self, room: Room, member: Member, change: int) -> None:
        if member.player is not None:
            self.sockets_by_player[member.player] += change
            if not self.sockets_by_player[member.player]:
                del self.sockets_by_player[member.player]
        room.visited.update(room.counted_as(member))
        self.recount(room)

    def recount(self, room: Room) -> None:
        self.to_count[room.id] = room
        self.counting_wanted.set()

    def show(self, match: Match, now: int) -> bool:
        """Sends a stored match to its room, if it is news there; says whether it was."""
        room = self.rooms.get(match.id)
        if room is None:
            return False
        before = room.match
        is_news = room.show(match, now)
        if is_news and before is not None and before.seats != match.seats:
            self.retell_presence(room)
        return is_news

    def retell_presence(self, room: Room) -> None:
        """For when the same attendance has come to mean something else."""
        for member in room.members:
            if room.match and room.match.mode == "friend":
                member.presence_seen = None
        self.recount(room)


hub = Hub()
