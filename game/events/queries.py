"""Reading events. A `Roster` is one event as it stands, for everyone who asks."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Length
from django.utils import timezone

from game.live.clock import service_clock
from game.live.presence import attendance_now, presence_in
from game.models import Event, Game, Host, Member
from game.models.columns import read_position
from game.sim.notation import write_game
from game.sim.variants import VARIANTS

_PUBLIC_ARENAS_LISTED = 30


class Place(NamedTuple):
    """The columns of a `Member`, without the cost of a model for each of a thousand."""

    id: int
    player: int | None
    revision: int
    name: str
    claimant: int | None
    is_removed: bool
    ready_at: int | None
    is_paused: bool
    game: str
    seat: int
    last_game: str
    wins: int
    losses: int
    points: int
    wins_in_a_row: int
    finished: str


class Summary(NamedTuple):
    played: int
    drawn: int
    first_player_won: int
    example: str | None
    """The longest six-dot game that ended in a triangle, as text."""


class Roster(NamedTuple):
    event: Event
    hosts: frozenset[int]
    members: list[Place]
    """In the order of the standings."""
    removed: list[Place]
    ranks: dict[int, int]
    """By player, from 1."""
    present: frozenset[int]
    bots: frozenset[int]
    summary: Summary | None

    @property
    def revision(self) -> int:
        """A sum, so that a game's end need not lock the event's row."""
        return self.event.revision + sum(each.revision for each in (*self.members, *self.removed))

    def place_of(self, player: int | None) -> Place | None:
        return self.members[self.ranks[player] - 1] if player in self.ranks else None

    def is_inside(self, player: int | None) -> bool:
        return player in self.ranks or player in self.hosts


def read_roster(code: str) -> Roster | None:
    event = Event.objects.filter(pk=code).first()
    if event is None:
        return None
    standings = event.members.order_by("-points", "losses", "pk")
    places = list(map(Place._make, standings.values_list(*Place._fields)))
    members = [place for place in places if not place.is_removed]
    return Roster(
        event,
        frozenset(event.hosts.values_list("player", flat=True)),
        members,
        [place for place in places if place.is_removed],
        {place.player: rank for rank, place in enumerate(members, 1) if place.player},
        present_members(code, [(place.id, place.game, place.seat) for place in members]),
        _bots_in(event),
        _summary(event) if event.status == "ended" else None,
    )


def _bots_in(event: Event) -> frozenset[int]:
    bots = event.members.filter(player__is_bot=True).values_list("pk", flat=True)
    return frozenset(bots if event.admits_bots else ())


def present_members(code: str, members: list[tuple[int, str, int]]) -> frozenset[int]:
    """Of these, each an id with any game and seat, those who follow the event or that game."""
    now = service_clock.reading()
    following = presence_in([code], now)[code].online
    elsewhere = [each for each in members if each[1] and each[0] not in following]
    in_games = presence_in({game for _, game, _ in elsewhere}, now) if elsewhere else {}
    return following | {member for member, game, seat in elsewhere if seat in in_games[game].online}


def games_in(code: str | OuterRef) -> QuerySet[Game]:
    return Game.objects.filter(mode="event", event=code)


def _summary(event: Event) -> Summary:
    played = games_in(event.code).filter(status="finished")
    counts = played.aggregate(
        played=Count("pk"),
        drawn=Count("pk", filter=Q(loser=None)),
        first_player_won=Count("pk", filter=Q(loser=1)),
    )
    closed = played.filter(reason="closed").order_by(Length("moves").desc(), "pk")
    moves = closed.values_list("moves", flat=True).first()
    has_example = moves is not None and VARIANTS[event.variant].has_exact_analysis
    example = write_game(read_position(event.variant, moves or "")) if has_example else None
    return Summary(example=example, **counts)


def events_due() -> list[tuple[str, bool]]:
    """Each event that time has started or ended, or in which someone waits; and which it is."""
    now = timezone.now()
    is_time = Q(status="open", starts_at__lte=now) | Q(
        status__in=("running", "paused"), ends_at__lte=now
    )
    ready = Member.objects.filter(event=OuterRef("pk"), game="", ready_at__isnull=False)
    # A class that was never ended must not cost a round of pairing for the rest of the day.
    attended = attendance_now(service_clock.reading()).filter(room=OuterRef("pk"))
    is_pairing = Q(Exists(attended), Exists(ready), status="running", activity="")
    due = Event.objects.filter(is_time | is_pairing)
    return list(due.annotate(is_time=is_time).values_list("pk", "is_time"))


def with_member_counts(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.annotate(member_count=Count("members", filter=Q(members__is_removed=False)))


def hosted_by(player: int) -> QuerySet[Event]:
    hosting = Host.objects.filter(player=player).values("event")
    return Event.objects.filter(pk__in=hosting).order_by("-created_at")


def joined_by(player: int) -> QuerySet[Event]:
    joined = Member.objects.filter(player=player, is_removed=False).values("event")
    return Event.objects.filter(pk__in=joined).order_by("-created_at")


def public_arenas() -> QuerySet[Event]:
    """Those that are running or still to come, soonest first."""
    lately = timezone.now() - timedelta(days=1)
    listed = Event.objects.filter(
        Q(status__in=("running", "paused"))
        | Q(Q(starts_at__isnull=False) | Q(created_at__gt=lately), status="open"),
        is_public=True,
    )
    return with_member_counts(listed).order_by(Coalesce("starts_at", "created_at"))[
        :_PUBLIC_ARENAS_LISTED
    ]


def personal_events(player: int) -> dict[str, object]:
    """For the data download. It leaves out the other members, whose names are their own."""
    event_columns = ("code", "kind", "name", "variant", "status", "created_at")
    own_columns = ("event", "event__name", "name", "wins", "losses", "points", "finished")
    return {
        "hosted": list(hosted_by(player).values(*event_columns)),
        "joined": list(Member.objects.filter(player=player).order_by("pk").values(*own_columns)),
    }
