"""A knock-out: the winner of each pairing goes on, and the losers of a round share a place."""

import math
from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from game.events.formats.in_rounds import InRounds
from game.events.rounds.bouts import Bout, Tally
from game.events.rounds.schedules import Slot, bracket
from game.events.rounds.standings import RankKey
from game.events.rounds.table import Table


class KnockOut(InRounds):
    label = _("Knock-out")

    fewest_members = 2
    most_members = 128
    needs_winner = True

    def schedule(self, seeds: Sequence[int], bouts: Sequence[Bout]) -> list[list[Slot]]:
        over = (bout for bout in bouts if bout.result.is_over)
        return bracket(seeds, {(bout.round, bout.slot): bout.winner for bout in over})

    def table_key(self, member: int, total: Tally, table: Table) -> RankKey:
        return (-table.out.get(member, math.inf),)
