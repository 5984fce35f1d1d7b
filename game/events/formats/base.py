"""What a format decides: who sees what, and how an event pairs, scores, ranks and ends."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from copy import copy
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple, Self

from django.db.models import Q
from django.utils import timezone

from game.events.places import Place
from game.events.rounds.standings import RankKey
from game.events.rounds.table import Table
from game.models import Event
from game.referee.terms import PRESETS, Terms

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Words

Plan = list[tuple[Place | None, Place | None]]
"""Pairs to seat, each with its starter first. None is the AI."""
Pair = tuple[int | None, int | None]
"""The same by their ids."""

_GONE_AFTER_MS = 25_000
"""A tablet that falls asleep is noticed within 30 s, so its opponent is freed within a minute."""


class Opening(NamedTuple):
    """How a pair's first game is set up. With `terms.games` above one, they play a match."""

    terms: Terms
    fixture: int | None = None


class Standings(NamedTuple):
    places: list[Place]
    keys: dict[int, RankKey]
    """By member."""
    table: Table | None = None


class Format(ABC):
    label: "Words"
    default_name: "Words"
    end_label: "Words"
    """On the host's button."""

    most_members: int
    is_private = False
    """Only its members and hosts see its names and games, and it is deleted with its owner."""
    is_contest = True
    """Members see the standings with their points and can take a break, and a host can play."""
    standings_per_page: int | None = None
    has_activities = False
    """The host can send everyone to a lesson."""
    has_ai_by_default = False
    has_rounds = False
    points_for_draw = 0

    def in_a_class(self) -> Self:
        private = copy(self)
        private.is_private = True
        return private

    def complete(self, event: Event) -> None:  # noqa: B027
        """Fills in a new event's defaults, and refuses settings that the format does not have."""

    def terms(self, event: Event, *, against_ai: bool) -> Terms:
        return PRESETS["event"]._replace(
            event=event.code,
            private=self.is_private,
            claim_after_ms=_GONE_AFTER_MS,
            claims_itself=True,
        )

    def may_pair(self) -> Q:
        """Selects the running events for which `pair` is worth calling."""
        return Q()

    @abstractmethod
    def pair(self, event: Event, places: list[Place]) -> Plan:
        """`places` are all who are able to play. It may read the database, but not write to it."""

    def openings(self, event: Event, pairs: Collection[Pair]) -> dict[Pair, Opening]:
        """For those of the planned pairs that still stand, now that their members are locked."""
        return {pair: Opening(self.terms(event, against_ai=None in pair)) for pair in pairs}

    def points_for_win(self, wins_in_a_row: int) -> int:
        """`wins_in_a_row` are those before this one."""
        return 1

    def standings(self, event: Event, places: list[Place]) -> Standings:
        return Standings(
            places, {each.id: (not each.has_played, -each.points, each.losses) for each in places}
        )

    def length(self, event: Event) -> timedelta | None:
        """The longest that it runs."""
        return timedelta(minutes=event.minutes) if event.minutes else timedelta(days=1)

    def is_over(self, event: Event) -> bool:
        """Whether an event that has started should now end."""
        return event.ends_at is not None and event.ends_at <= timezone.now()
