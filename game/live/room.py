"""Those who follow one topic on this process."""

import asyncio
from collections import Counter
from collections.abc import Collection
from typing import Any, Generic, Protocol

from game.live.clock import service_clock
from game.live.topic import Snapshot, Topic

_FOLLOWERS_A_STEP = 100


class Follower(Protocol):
    player: int | None
    at_board: bool
    """Whether this is a game's own socket, rather than one that follows many topics."""
    attends: bool
    """Whether it can count as its player's presence."""

    @property
    def is_hidden(self) -> bool:
        """Whether its last ping came from a tab that is out of sight."""

    def show_state(self, room: "Room[Any]", state: str) -> None:
        """Queues it without waiting, so that a slow socket holds nobody up."""

    def show_gone(self, room: "Room[Any]") -> None:
        """What the topic was about has been deleted."""

    def check_again(self) -> None:
        """Starts to find out whether its login still holds, and what it may still do."""


class Room(Generic[Snapshot]):
    def __init__(self, topic: Topic[Snapshot], key: str) -> None:
        self.topic = topic
        self.key = key
        self.snapshot: Snapshot | None = None
        self.followers: set[Follower] = set()
        self.holds = 0
        """Followers that are in the room or on their way in."""
        self.next_read_at = 0.0
        self.is_stale = False
        self.gesture: tuple[Snapshot, str] | None = None
        """The last one that newcomers should see, and the state in which it was made."""
        self.recorded: Counter[int] = Counter()
        """Followers by seat, as last written to the database."""
        self.visited: set[int] = set()
        """Seats whose followers have come or gone since then."""

    def show(self, snapshot: Snapshot) -> bool:
        """Sends it to everyone unless it is old news, and says whether it did."""
        if self.snapshot is not None and not self.topic.is_newer(snapshot, self.snapshot):
            return False
        self.snapshot = snapshot
        if self.topic.merge_seconds:
            self._send_in_steps(snapshot, list(self.followers))
        else:
            self.send_state(self.followers)
        return True

    def _send_in_steps(self, snapshot: Snapshot, followers: list[Follower]) -> None:
        """Lets moves through between the steps, however large the audience."""
        if snapshot is self.snapshot and followers:
            self.send_state(self.followers.intersection(followers[:_FOLLOWERS_A_STEP]))
            if rest := followers[_FOLLOWERS_A_STEP:]:
                asyncio.get_running_loop().call_soon(self._send_in_steps, snapshot, rest)

    def send_state(self, followers: Collection[Follower]) -> None:
        if self.snapshot is not None and followers:
            state_for = self.topic.encoder(self.snapshot, service_clock.reading())
            for follower in followers:
                follower.show_state(self, state_for(follower.player))

    @property
    def revision(self) -> str | None:
        return None if self.snapshot is None else self.topic.revision_of(self.snapshot)

    def counted_as(self, follower: Follower) -> Collection[int]:
        assert self.snapshot is not None
        if not follower.attends:
            return ()
        seats = self.topic.counted_as(self.snapshot, follower.player, follower.at_board)
        return self.topic.with_hidden(seats, follower.is_hidden)

    def attendance(self) -> Counter[int]:
        return Counter(seat for follower in self.followers for seat in self.counted_as(follower))
