"""All play all: each pair meets once, and most points win."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from game.events.formats.in_rounds import InRounds
from game.events.rounds import schedules, standings
from game.events.rounds.bouts import Bout, Tally
from game.events.rounds.table import Table


class AllPlayAll(InRounds):
    label = _("All play all")

    fewest_members = 3
    most_members = 20

    def schedule(self, seeds: Sequence[int], bouts: Sequence[Bout]) -> list[list[schedules.Slot]]:
        return schedules.circle(seeds)

    def tie_breaks(
        self, seeds: Sequence[int], bouts: Sequence[Bout]
    ) -> dict[int, tuple[float, float]]:
        return standings.tie_breaks(seeds, bouts)

    def table_key(self, member: int, total: Tally, table: Table) -> standings.RankKey:
        among_level, weighted = table.tie_breaks.get(member, (0, 0))
        return not any(total), -total.points, -among_level, -weighted
