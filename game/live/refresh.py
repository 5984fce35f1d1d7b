"""Brings rooms up to date with changes that other processes stored."""

import asyncio

from game.live.clock import service_clock
from game.live.database import database
from game.live.loop import spawn
from game.live.rooms import hub
from game.play.queries.games import load_matches, stored_revisions
from game.referee.match import Match

CLOSE_GONE = 4404

_GAMES_AT_ONCE = 500


def show(match: Match) -> bool:
    return hub.show(match, service_clock.reading())


class Refresher:
    def __init__(self) -> None:
        self._stale: set[str] = set()
        self._wanted = asyncio.Event()
        self._downtime = 0

    def note_revision(self, game_id: str, revision: int) -> None:
        room = hub.rooms.get(game_id)
        if room and (room.match is None or room.match.revision < revision):
            self._mark_stale(game_id)

    def note_player(self, player: int) -> None:
        """A player's name, logins or standing have changed."""
        has_sockets = player in hub.sockets_by_player
        for room in hub.rooms.values():
            if room.match and room.match.seats_of(player):
                self._mark_stale(room.id)
            for member in room.members if has_sockets else ():
                if member.player == player:
                    spawn(member.check_credential())

    def note_everything(self) -> None:
        """News of any player may have been missed."""
        for room in hub.rooms.values():
            self._mark_stale(room.id)
            for member in room.members:
                if room.match and room.match.seats_of(member.player):
                    spawn(member.check_credential())

    def _mark_stale(self, game_id: str) -> None:
        self._stale.add(game_id)
        self._wanted.set()

    async def refresh_when_wanted(self) -> None:
        await self._wanted.wait()
        self._wanted.clear()
        while self._stale:
            game_ids = [self._stale.pop() for _ in range(min(len(self._stale), _GAMES_AT_ONCE))]
            for match in await database.read(load_matches, game_ids):
                show(match)

    async def correct_clocks(self) -> None:
        """Pages count down through an outage, and crediting it changes no revision."""
        if self._downtime == service_clock.downtime:
            return
        self._downtime = service_clock.downtime
        for room in hub.rooms.values():
            if room.match and room.match.mode == "friend" and room.match.status == "playing":
                hub.retell_presence(room)
                if room.match.control:
                    room.send_state(room.members, service_clock.reading())

    async def compare_revisions(self) -> None:
        """Finds every room that has missed its news, or whose game has been deleted."""
        if rooms := [room for room in hub.rooms.values() if room.members]:
            revisions = await database.read(stored_revisions, [room.id for room in rooms])
            for room in rooms:
                if room.id in revisions:
                    self.note_revision(room.id, revisions[room.id])
                else:
                    for member in room.members:
                        member.hang_up(CLOSE_GONE)
