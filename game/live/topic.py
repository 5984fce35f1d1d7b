"""A topic: a name, a check of who may follow it, a revision and a whole state."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.limits import Asker
from game.models.attendance import hidden_seat

Snapshot = TypeVar("Snapshot")
"""What is read from the database once, for everyone who follows."""

Encoder = Callable[[int | None], str]
"""From a player, or None, to the state that they see, as JSON."""


class Topic(ABC, Generic[Snapshot]):
    """One kind, such as games. A `key` picks one of its kind."""

    name: str
    merge_seconds = 0.5
    """Changes that come faster than this are sent as one."""
    counts_hidden = False
    """Whether it matters that a follower's tab is out of sight."""

    @abstractmethod
    def key_for(self, argument: str, player: int | None) -> str:
        """The key that `name:argument` means to this player. Refuses a malformed one."""

    @abstractmethod
    def read(self, keys: list[str]) -> dict[str, Snapshot]:
        """Leaves out those that do not exist."""

    @abstractmethod
    def revision_of(self, snapshot: Snapshot) -> str: ...

    @abstractmethod
    def encoder(self, snapshot: Snapshot, now: int) -> Encoder: ...

    def stored_revisions(self, keys: list[str]) -> dict[str, str]:
        """Override it where that is cheaper than reading everything."""
        return {key: self.revision_of(snapshot) for key, snapshot in self.read(keys).items()}

    def require_may_follow(self, snapshot: Snapshot, player: int | None) -> None:
        """Refuses, or else anyone may. It may query the database."""

    def admit(self, snapshot: Snapshot | None, asker: Asker) -> Snapshot:
        """What `read` found for a key that the asker named, if they may have it."""
        if snapshot is None:
            raise Refusal("not_found")
        self.require_may_follow(snapshot, asker.player)
        return snapshot

    def is_newer(self, snapshot: Snapshot, than: Snapshot) -> bool:
        """Reads come back in order, so by default any difference is news."""
        return snapshot != than

    def mentions(self, snapshot: Snapshot, player: int) -> bool:
        """Whether a change to that player can change the state."""
        return False

    def counted_as(self, snapshot: Snapshot, player: int | None, at_board: bool) -> Sequence[int]:
        """The seats in which a follower counts as present."""
        return ()

    def with_hidden(self, seats: Sequence[int], is_hidden: bool) -> Sequence[int]:
        return [*seats, *map(hidden_seat, seats)] if is_hidden and self.counts_hidden else seats

    def reseats(self, before: Snapshot, after: Snapshot) -> bool:
        """Whether the same followers must be counted again after this change."""
        return False


Address = tuple[Topic[Any], str]


def address_of(name: str, player: int | None, topics: Sequence[Topic[Any]]) -> Address:
    kind, _colon, argument = name.partition(":")
    for topic in topics:
        if topic.name == kind:
            return topic, topic.key_for(argument, player)
    raise Refusal("not_found", _("There is no such topic."))


def read_for(asker: Asker, addresses: Sequence[Address]) -> dict[Address, Any]:
    """Each one's snapshot, or the `Refusal` that says why the asker cannot have it."""
    keys: dict[Topic[Any], list[str]] = defaultdict(list)
    for topic, key in addresses:
        keys[topic].append(key)
    snapshots = {topic: topic.read(wanted) for topic, wanted in keys.items()}
    found: dict[Address, Any] = {}
    for topic, key in addresses:
        try:
            found[topic, key] = topic.admit(snapshots[topic].get(key), asker)
        except Refusal as refusal:
            found[topic, key] = refusal
    return found
