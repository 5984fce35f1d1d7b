"""What the sockets at a board get besides its states: presence, gestures and corrected clocks."""

from typing import Any

from game.live.clock import service_clock
from game.live.database import Database
from game.live.hub import Hub
from game.live.news import Gesture
from game.live.presence import Presence, presence_in
from game.live.room import Room
from game.live.wire import encode
from game.play.socket import GameSocket
from game.play.state import presence_state
from game.play.topics import GAMES

_NOBODY = Presence(0, frozenset(), {})


def _sockets_in(room: Room[Any]) -> list[GameSocket]:
    return [follower for follower in room.followers if isinstance(follower, GameSocket)]


class Boards:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._rooms = hub.rooms.of(GAMES.name)
        self._downtime = 0

    def show_gesture(self, gesture: Gesture) -> None:
        room = self._rooms.get(gesture.game)
        if room and room.snapshot:
            if gesture.is_pick:
                room.gesture = (room.snapshot, gesture.text)
            for socket in _sockets_in(room):
                if socket.player not in gesture.hidden_from:
                    socket.deliver(gesture.text)

    async def show_presence(self, rooms: list[Room[Any]]) -> None:
        occupied = [room for room in rooms if _sockets_in(room)]
        if not occupied:
            return
        now = service_clock.reading()
        found = await self._hub.database.read(presence_in, [room.key for room in occupied], now)
        for room in occupied:
            assert room.snapshot is not None
            match, presence = room.snapshot, found[room.key]
            # Where seats are not followed, an empty gallery goes without saying.
            meaning: Any = None if presence == _NOBODY else presence
            if match.terms.presence:
                meaning = (presence, match.seats, match.resumed_at, self._downtime)
            text = encode(presence_state(match, presence, now))
            for socket in _sockets_in(room):
                if socket.presence_seen != meaning:
                    socket.presence_seen = meaning
                    socket.deliver(text)

    async def correct_clocks(self, database: Database) -> None:
        """Pages count down through an outage, and crediting it changes no revision."""
        if self._downtime == service_clock.downtime:
            return
        self._downtime = service_clock.downtime
        for room in self._rooms.values():
            match = room.snapshot
            if match and match.terms.presence and match.status == "playing":
                self._hub.rooms.recount(room)
                if match.control or (match.terms.first_move_ms and match.is_opening):
                    room.send_state(room.followers)
