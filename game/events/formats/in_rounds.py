"""Formats in rounds: the entry closes at the start, and a schedule says who meets whom."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.common.refusal import Refusal
from game.events.formats.base import Format, Opening, Pair, Plan, Standings
from game.events.places import Place
from game.events.rounds.bouts import Bout, Rules, Tally
from game.events.rounds.reading import read_bouts
from game.events.rounds.schedules import Slot
from game.events.rounds.standings import RankKey, knocked_out, totals
from game.events.rounds.table import Table
from game.live.clock import service_clock
from game.models import Event, Fixture
from game.referee.terms import Terms
from game.sim.variants import PLAYABLE

FIRST_MOVE_MS = 45_000

_SMALL_BOARD_CLOCK, _LARGE_BOARD_CLOCK = (300, 3), (600, 5)
_GONE_AFTER_MS = 60_000
"""Longer than in an arena, since leaving costs the whole match."""


class InRounds(Format):
    default_name = _("Our tournament")
    end_label = _("End the tournament")

    has_rounds = True
    fewest_members: int
    needs_winner = False

    @abstractmethod
    def schedule(self, seeds: Sequence[int], bouts: Sequence[Bout]) -> list[list[Slot]]:
        """Every round. `seeds` are the members, best first."""

    @abstractmethod
    def table_key(self, member: int, total: Tally, table: Table) -> RankKey: ...

    def tie_breaks(
        self, seeds: Sequence[int], bouts: Sequence[Bout]
    ) -> dict[int, tuple[float, float]]:
        return {}

    def complete(self, event: Event) -> None:
        if event.minutes or event.is_public or event.has_ai:
            problem = _("A tournament has no length, no AI and no place on the public list.")
            raise Refusal("bad_request", str(problem))
        if event.admits_bots and self.is_private:
            raise Refusal("bad_request", str(_("A class cannot admit bots.")))
        if event.control is None:
            # With none, one player could hold up every later round.
            clock = _LARGE_BOARD_CLOCK if PLAYABLE[event.variant].is_large else _SMALL_BOARD_CLOCK
            event.clock_seconds, event.clock_increment = clock

    def terms(self, event: Event, *, against_ai: bool) -> Terms:
        terms = super().terms(event, against_ai=against_ai)._replace(first_move_forfeits=True)
        if event.days:
            return terms.slow(event.days)._replace(claims_itself=False)
        terms = terms._replace(first_move_ms=FIRST_MOVE_MS, claim_after_ms=_GONE_AFTER_MS)
        return terms.holding() if self.is_private else terms

    def rules(self, event: Event) -> Rules:
        return Rules(1 if PLAYABLE[event.variant].is_large else 2, self.needs_winner)

    def read_table(self, event: Event) -> Table:
        seeded = event.members.exclude(seed=None).values_list("pk", "seed")
        return self._table(event, {member: seed or 0 for member, seed in seeded})

    def _table(self, event: Event, seeds: dict[int, int]) -> Table:
        rules, order = self.rules(event), sorted(seeds, key=seeds.__getitem__)
        if not event.rounds_begun:
            return Table(rules, [], [], 0, {}, {})
        bouts = read_bouts(event.code, rules, seeds)
        schedule, breaks = self.schedule(order, bouts), self.tie_breaks(order, bouts)
        # A round may have begun since the event was read.
        begun = max((event.rounds_begun, *(bout.round for bout in bouts[-1:])))
        out = knocked_out(bouts) if self.needs_winner else {}
        return Table(rules, bouts, schedule, begun, out, breaks)

    def standings(self, event: Event, places: list[Place]) -> Standings:
        table = self._table(event, {place.id: place.seed for place in places if place.seed})
        scores = totals((place.id for place in places), table.bouts)
        return Standings(
            [
                place._replace(**scores[place.id]._asdict(), points=scores[place.id].points)
                for place in places
            ],
            {member: self.table_key(member, total, table) for member, total in scores.items()},
            table,
        )

    def may_pair(self) -> Q:
        """Only while something is due, since a tournament may run for months."""
        now = service_clock.reading()
        is_due = Q(choose_by=None) | Q(choose_by__lte=now)
        for side in ("first", "second"):
            is_due |= Q(**{f"{side}__player": None})
            is_due |= Q(**{f"{side}__player__banned_until__gt": timezone.now()})
        idle = Fixture.objects.filter(
            is_due,
            event=OuterRef("pk"),
            is_settled=False,
            first__game="",
            second__game="",
        )
        return Q(Exists(idle)) | Q(next_round_at__lte=now)

    def pair(self, event: Event, places: list[Place]) -> Plan:
        free = {place.id: place for place in places if not place.game}
        plan: Plan = []
        for first, second in self._due_openings(event):
            # A pairing that is played again may fall beside a later one.
            if first in free and second in free:
                plan.append((free.pop(first), free.pop(second)))
        return plan

    def openings(self, event: Event, pairs: Collection[Pair]) -> dict[Pair, Opening]:
        return {pair: each for pair, each in self._due_openings(event).items() if pair in pairs}

    def _due_openings(self, event: Event) -> dict[Pair, Opening]:
        table, terms = self.read_table(event), self.terms(event, against_ai=False)
        due: dict[Pair, Opening] = {}
        for bout in table.open_bouts:
            if not bout.is_playing and not table.awaits_choice(bout):
                starter, games = table.starter_of(bout), table.rules.games_due(bout.result.outcomes)
                left = len(table.schedule) - bout.round if self.needs_winner else None
                own = terms._replace(games=games, event_round=bout.round, rounds_left=left)
                due[bout.members[starter], bout.members[1 - starter]] = Opening(own, bout.id)
        return due

    def length(self, event: Event) -> timedelta | None:
        return None

    def is_over(self, event: Event) -> bool:
        return super().is_over(event) or self.read_table(event).is_complete
