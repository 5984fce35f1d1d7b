"""An event's members as plain values: who they are, who is there, and whom they have met."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.live.clock import service_clock
from game.live.presence import presence_in
from game.models import Member, Pairing


class Place(NamedTuple):
    """The columns of a `Member`, without the cost of a model for each of a thousand."""

    id: int
    player: int | None
    revision: int
    name: str
    claimant: int | None
    is_removed: bool
    is_withdrawn: bool
    seed: int | None
    ready_at: int | None
    is_paused: bool
    game: str
    seat: int
    last_game: str
    wins: int
    losses: int
    draws: int
    points: float
    wins_in_a_row: int

    @property
    def has_played(self) -> bool:
        return bool(self.wins or self.losses or self.draws)


def as_places(members: QuerySet[Member]) -> list[Place]:
    return list(map(Place._make, members.order_by("pk").values_list(*Place._fields)))


def able_to_play(code: str) -> QuerySet[Member]:
    unbanned = Q(player__banned_until=None) | Q(player__banned_until__lte=timezone.now())
    # An account may have become a bot since it joined.
    admitted = Q(player__is_bot=False) | Q(event__admits_bots=True)
    members = Member.objects.filter(event=code, is_removed=False, player__isnull=False)
    return members.filter(unbanned, admitted, is_withdrawn=False)


def present_members(code: str, places: list[Place]) -> frozenset[int]:
    """The ids of those who follow the event, or have their game open."""
    now = service_clock.reading()
    following = presence_in([code], now)[code].online
    elsewhere = [each for each in places if each.game and each.id not in following]
    in_games = presence_in({each.game for each in elsewhere}, now) if elsewhere else {}
    return following | {each.id for each in elsewhere if each.seat in in_games[each.game].online}


class Meeting(NamedTuple):
    opponent: int | None
    """A member's id, or None for the AI."""
    started: bool


def meetings_of(members: Collection[int]) -> dict[int, list[Meeting]]:
    """Each of these members' pairings, oldest first."""
    meetings = defaultdict(list)
    pairings = Pairing.objects.filter(Q(first__in=members) | Q(second__in=members))
    for first, second in pairings.order_by("pk").values_list("first", "second"):
        meetings[first].append(Meeting(second, started=True))
        meetings[second].append(Meeting(first, started=False))
    return {member: meetings[member] for member in members}
