"""A tournament as it stands."""

from typing import NamedTuple

from game.events.rounds.bouts import Bout, Rules
from game.events.rounds.schedules import Slot

NextSlots = dict[int | None, tuple[int, Slot]]


class Table(NamedTuple):
    rules: Rules
    bouts: list[Bout]
    """Those of the rounds begun, in order."""
    schedule: list[list[Slot]]
    """Every round, as the results so far would have it. Empty before the start."""
    rounds_begun: int
    out: dict[int, int]
    """The round in which each member was knocked out."""
    tie_breaks: dict[int, tuple[float, float]]

    @property
    def open_bouts(self) -> list[Bout]:
        return [bout for bout in self.bouts if not bout.result.is_over]

    @property
    def is_complete(self) -> bool:
        """Whether it has begun, and nobody has anyone left to play."""
        to_come = (slot for slots in self.schedule[self.rounds_begun :] for slot in slots)
        return bool(self.bouts) and not self.open_bouts and all(len(slot) < 2 for slot in to_come)

    def awaits_choice(self, bout: Bout) -> bool:
        """Whether its deciding game waits for the higher seed to say who starts."""
        is_next = not bout.result.is_over and self.rules.decider_is_next(bout.result.outcomes)
        return is_next and bout.higher_starts is None

    def starter_of(self, bout: Bout) -> int:
        """The side that starts its next game."""
        if self.rules.decider_is_next(bout.result.outcomes):
            return bout.higher if bout.higher_starts else 1 - bout.higher
        return self.rules.starter(bout.result.outcomes)

    def next_slots(self) -> NextSlots:
        """For each member, the round and the line-up of what they play now or next."""
        slots: list[tuple[int, Slot]] = [(bout.round, bout.members) for bout in self.open_bouts]
        for number in range(self.rounds_begun, len(self.schedule)):
            slots += [(number + 1, slot) for slot in self.schedule[number]]
        return {member: (number, slot) for number, slot in reversed(slots) for member in slot}
