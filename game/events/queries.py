"""Reading events. A `Roster` is one event as it stands, for everyone who asks."""

from collections import defaultdict
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Length
from django.utils import timezone
from typing_extensions import TypedDict

from game.events.formats import FORMATS, format_of
from game.events.formats.base import Format
from game.events.lessons import awaited_in
from game.events.places import Place, as_places, present_members
from game.live.clock_gaps import long_gaps
from game.models import Event, FinishedActivity, Game, Host, Member, Work
from game.models.columns import read_position
from game.models.event import UNDER_WAY
from game.play.queries.games import games_of
from game.sim.notation import write_game
from game.sim.variants import VARIANTS

_PUBLIC_ARENAS_LISTED = 30


class Summary(TypedDict):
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
    finished: dict[int, list[str]]
    """By member: activities in the order in which they were finished, and then tasks."""
    summary: Summary | None

    @property
    def format(self) -> Format:
        return format_of(self.event)

    @property
    def revision(self) -> int:
        """A sum, so that a game's end need not lock the event's row."""
        return self.event.revision + sum(each.revision for each in (*self.members, *self.removed))

    def place_of(self, player: int | None) -> Place | None:
        return self.members[self.ranks[player] - 1] if player in self.ranks else None

    def is_inside(self, player: int | None) -> bool:
        return player in self.ranks or player in self.hosts

    def hides_names_from(self, player: int | None) -> bool:
        return self.event.hides_names and player not in self.hosts

    def hides_standings_from(self, player: int | None) -> bool:
        return self.event.hides_standings and player not in self.hosts

    @property
    def former(self) -> list[Place]:
        """Those who were removed but have results that count, and so stay in the results."""
        return [place for place in self.removed if place.wins or place.losses]

    @property
    def numbers(self) -> dict[int, int]:
        """By member, in the order of joining. They stand in for hidden names."""
        ids = sorted(place.id for place in (*self.members, *self.removed))
        return {member: number for number, member in enumerate(ids, 1)}


def read_roster(code: str) -> Roster | None:
    event = Event.objects.filter(pk=code).first()
    if event is None:
        return None
    places = format_of(event).rank(as_places(event.members.all()))
    members = [place for place in places if not place.is_removed]
    awaited = awaited_in(event)
    return Roster(
        event,
        frozenset(event.hosts.values_list("player", flat=True)),
        members,
        [place for place in places if place.is_removed],
        {
            place.player: rank
            for rank, place in enumerate(members, 1)
            if place.player and place.id not in awaited
        },
        present_members(code, members),
        _bots_in(event),
        _finished_in(event),
        _summary(event) if event.status == "ended" else None,
    )


def _bots_in(event: Event) -> frozenset[int]:
    bots = event.members.filter(player__is_bot=True).values_list("pk", flat=True)
    return frozenset(bots if event.admits_bots else ())


def _activities_of(members: QuerySet[Member]) -> dict[int, list[str]]:
    activities = defaultdict(list)
    rows = FinishedActivity.objects.filter(member__in=members).order_by("pk")
    for member, activity in rows.values_list("member", "activity"):
        activities[member].append(activity)
    return dict(activities)


def _finished_in(event: Event) -> dict[int, list[str]]:
    """Homework is among the tasks only while the lesson is sent to it."""
    finished = _activities_of(event.members.all())
    if format_of(event).has_activities:
        members = dict(event.members.values_list("player", "pk"))
        work = Work.objects.filter(
            Q(task__in=event.tasks.all()) | Q(task=event.task_id or 0),
            player__in=members,
            finished_at__isnull=False,
        )
        for player, task in work.order_by("task").values_list("player", "task"):
            finished.setdefault(members[player], []).append(f"task:{task}")
    return finished


def games_in(code: str | OuterRef) -> QuerySet[Game]:
    return Game.objects.filter(mode="event", event=code)


def results_in(code: str) -> QuerySet[Game]:
    """The games that count."""
    return games_in(code).filter(status="finished").exclude(is_void=True)


def last_result_of(code: str, player: int) -> str | None:
    """The id of their newest game there that was not called off."""
    played = (games_of(player) & games_in(code)).filter(status="finished")
    return played.order_by("-finished_at").values_list("pk", flat=True).first()


def _summary(event: Event) -> Summary:
    played = results_in(event.code)
    counts = played.aggregate(
        played=Count("pk"),
        drawn=Count("pk", filter=Q(loser=None)),
        first_player_won=Count("pk", filter=Q(loser=1)),
    )
    closed = played.filter(reason="closed").order_by(Length("moves").desc(), "pk")
    moves = closed.values_list("moves", flat=True).first()
    has_example = moves is not None and VARIANTS[event.variant].has_exact_analysis
    example = write_game(read_position(event.variant, moves or "")) if has_example else None
    return Summary(
        played=counts["played"],
        drawn=counts["drawn"],
        first_player_won=counts["first_player_won"],
        example=example,
    )


def events_due() -> list[tuple[str, bool]]:
    """Each event that may need pairing, or is to start or end; and whether it is the latter."""
    now = timezone.now()
    # A start that a long gap skipped waits for the host, in case the clock is wrong.
    start = OuterRef("starts_at")
    skipped = Exists(long_gaps().filter(began_at__lt=start, ended_at__gte=start))
    wanted = Q(~skipped, status="open", starts_at__lte=now)
    wanted |= Q(status__in=UNDER_WAY, ends_at__lte=now)
    for kind, its_format in FORMATS.items():
        wanted |= Q(kind=kind, status="running", activity="") & its_format.may_pair()
    return [
        (event.code, event.is_due_to_start or format_of(event).is_over(event))
        for event in Event.objects.filter(wanted)
    ]


def seconds_until_next_change() -> float | None:
    """Until the clock next starts or ends an event."""
    start = Event.objects.filter(status="open").aggregate(at=Min("starts_at"))["at"]
    end = Event.objects.filter(status__in=UNDER_WAY).aggregate(at=Min("ends_at"))["at"]
    moments = filter(None, (start, end))
    return min(((each - timezone.now()).total_seconds() for each in moments), default=None)


def private_events() -> QuerySet[Event]:
    return Event.objects.filter(kind__in=[kind for kind in FORMATS if FORMATS[kind].is_private])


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
        Q(status__in=UNDER_WAY)
        | Q(Q(starts_at__isnull=False) | Q(created_at__gt=lately), status="open"),
        is_public=True,
    )
    return with_member_counts(listed).order_by(Coalesce("starts_at", "created_at"))[
        :_PUBLIC_ARENAS_LISTED
    ]


def personal_events(player: int) -> dict[str, object]:
    """For the data download. It leaves out the other members, whose names are their own."""
    event_columns = ("code", "kind", "name", "variant", "status", "created_at")
    own_columns = ("event", "event__name", "name", "wins", "losses", "points")
    places = Member.objects.filter(player=player).order_by("pk")
    activities = _activities_of(places)
    joined: list[dict[str, Any]] = list(places.values("pk", *own_columns))
    for row in joined:
        row["finished"] = "".join(f" {each}" for each in activities.get(row.pop("pk"), []))
    return {
        "hosted": list(hosted_by(player).values(*event_columns)),
        "joined": joined,
    }
