"""The sockets that this process holds for one game."""

from collections import Counter
from typing import Protocol

from game.live.presence import Presence
from game.models.attendance import WATCHERS
from game.play.state import encode, shared_state, with_your_seats
from game.referee.match import Match


class Member(Protocol):
    player: int | None
    presence_seen: Presence | None

    def deliver(self, text: str) -> None:
        """Queues a message without waiting, so that a slow socket holds nobody up."""

    def hang_up(self, code: int) -> None:
        """Closes the socket after the messages already queued."""

    async def check_credential(self) -> None:
        """Looks again at whether the socket's login still stands."""


class Room:
    def __init__(self, game_id: str) -> None:
        self.id = game_id
        self.match: Match | None = None
        self.members: set[Member] = set()
        self.holds = 0
        """Sockets that are in the room or still connecting to it."""
        self.pick: str | None = None
        """The last pick message of this turn, for those who arrive after it."""
        self.recorded: Counter[int] = Counter()
        """Sockets by seat, as last written to the database."""
        self.visited: set[int] = set()
        """Seats whose sockets have come or gone since then."""

    def show(self, match: Match, now: int) -> bool:
        """Sends the match to everyone unless it is old news, and says whether it did."""
        shown = self.match
        if shown is not None:
            renamed = match.revision == shown.revision and match.seats != shown.seats
            if match.revision <= shown.revision and not renamed:
                return False
            if match.turn is None or match.position.ply != shown.position.ply:
                self.pick = None
        self.match = match
        self.send_state(self.members, now)
        return True

    def send_state(self, members: set[Member], now: int) -> None:
        """Encodes the state once, and completes it once a player and once for all spectators."""
        if self.match is None or not members:
            return
        shared = encode(shared_state(self.match, now))
        for_players = {
            seat.player: with_your_seats(shared, self.match.seats_of(seat.player))
            for seat in self.match.seats
            if seat.player is not None
        }
        for_spectators = with_your_seats(shared, ())
        for member in members:
            member.deliver(for_players.get(member.player or 0, for_spectators))

    def relay(self, text: str, is_pick: bool) -> None:
        if is_pick:
            self.pick = text
        for member in self.members:
            member.deliver(text)

    def counted_as(self, member: Member) -> tuple[int, ...]:
        """Where a socket counts in the attendance. Only friend games follow their seats."""
        assert self.match is not None
        seats = self.match.seats_of(member.player)
        if not seats:
            return (WATCHERS,)
        return seats if self.match.mode == "friend" else ()

    def attendance(self) -> Counter[int]:
        return Counter(seat for member in self.members for seat in self.counted_as(member))
