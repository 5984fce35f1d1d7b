"""Reading events. A `Roster` is one event as it stands, for everyone who asks."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Length
from django.utils import timezone
from typing_extensions import TypedDict

from game.events.formats import FORMATS, format_of
from game.events.formats.base import Format
from game.events.lessons import awaited_in
from game.events.places import Place, as_places, present_members
from game.events.rounds.standings import shared_ranks
from game.events.rounds.table import Table
from game.live.clock import service_clock
from game.live.clock_gaps import long_gaps
from game.models import Event, FinishedActivity, Fixture, Game, Host, Member, Work
from game.models.columns import read_position
from game.models.event import EVENTS_KEPT, UNDER_WAY
from game.play.queries.games import games_of, onlookers_of
from game.referee.terms import DAY_MS
from game.sim.notation import write_game
from game.sim.variants import PLAYABLE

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
    """By member, from 1. Level members share one."""
    by_player: dict[int, Place]
    onlookers: frozenset[int]
    """The players who may watch a class's tournament without being in it."""
    table: Table | None
    final: str | None
    """The code of a class's latest."""
    present: frozenset[int]
    bots: frozenset[int]
    claimed_cards: frozenset[int]
    """The card holders whose place another device asks for."""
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
        return self.by_player.get(player or 0)

    def is_inside(self, player: int | None) -> bool:
        return player in self.by_player or player in self.hosts or player in self.onlookers

    def hides_names_from(self, player: int | None) -> bool:
        return self.event.hides_names and player not in self.hosts

    def hides_standings_from(self, player: int | None) -> bool:
        return self.event.hides_standings and player not in self.hosts

    @property
    def former(self) -> list[Place]:
        """Those who were removed but have results that count, and so stay in the results."""
        is_drawn_up = self.event.rounds_begun > 0
        return [each for each in self.removed if each.has_played or (is_drawn_up and each.seed)]

    @property
    def winners(self) -> list[Place]:
        """Once it has ended. A knock-out that was cut short has none."""
        first = [place for place in self.members if self.ranks[place.id] == 1]
        if self.event.status != "ended":
            return []
        if self.table and self.table.rules.needs_winner:
            left = [place for place in first if place.id not in self.table.out]
            return left if self.table.is_complete else []
        return [place for place in first if place.points]

    @property
    def numbers(self) -> dict[int, int]:
        """By member, in the order of joining. They stand in for hidden names."""
        ids = sorted(place.id for place in (*self.members, *self.removed))
        return {member: number for number, member in enumerate(ids, 1)}


def read_roster(code: str) -> Roster | None:
    event = Event.objects.filter(pk=code).first()
    if event is None:
        return None
    its_format = format_of(event)
    places, keys, table = its_format.standings(event, as_places(event.members.all()))
    places.sort(key=lambda place: (keys[place.id], place.seed is None, place.seed or 0))
    members = [place for place in places if not place.is_removed]
    awaited = awaited_in(event)
    return Roster(
        event,
        frozenset(event.hosts.values_list("player", flat=True)),
        members,
        [place for place in places if place.is_removed],
        shared_ranks({place.id: keys[place.id] for place in members}),
        {place.player: place for place in members if place.player and place.id not in awaited},
        frozenset(onlookers_of(code) if table and its_format.is_private else ()),
        table,
        _latest_final(event) if its_format.has_activities else None,
        present_members(code, members),
        _bots_in(event) if event.admits_bots else frozenset(),
        _claimed_cards(members),
        _finished_in(event, places),
        _summary(event) if event.status == "ended" else None,
    )


def _latest_final(lesson: Event) -> str | None:
    return lesson.finals.order_by("-created_at").values_list("pk", flat=True).first()


def _bots_in(event: Event) -> frozenset[int]:
    return frozenset(event.members.filter(player__is_bot=True).values_list("pk", flat=True))


def _claimed_cards(places: list[Place]) -> frozenset[int]:
    if not (claimed := [place.id for place in places if place.claimant]):
        return frozenset()
    holders = Member.objects.filter(pk__in=claimed, player__pupil__isnull=False)
    return frozenset(holders.values_list("pk", flat=True))


def _activities(whose: Q) -> dict[int, list[str]]:
    activities = defaultdict(list)
    rows = FinishedActivity.objects.filter(whose).order_by("pk")
    for member, activity in rows.values_list("member", "activity"):
        activities[member].append(activity)
    return dict(activities)


def _finished_in(event: Event, places: list[Place]) -> dict[int, list[str]]:
    """Homework is among the tasks only while the lesson is sent to it."""
    finished = _activities(Q(member__event=event.code))
    tasks = [event.task_id] if event.task_id else []
    if format_of(event).has_activities:
        tasks += event.tasks.values_list("pk", flat=True)
    if tasks:
        members = {place.player: place.id for place in places}
        work = Work.objects.filter(task__in=tasks, player__in=members, finished_at__isnull=False)
        for player, task in work.order_by("task").values_list("player", "task"):
            finished.setdefault(members[player], []).append(f"task:{task}")
    return finished


def games_of_member(member: Member) -> QuerySet[Game]:
    pairings = member.event.pairings.filter(Q(first=member) | Q(second=member))
    return games_in(member.event_id).filter(series__in=pairings.values("first_game"))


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
    has_example = moves is not None and PLAYABLE[event.variant].has_classic_rules
    example = write_game(read_position(event.variant, moves or "")) if has_example else None
    return Summary(
        played=counts["played"],
        drawn=counts["drawn"],
        first_player_won=counts["first_player_won"],
        example=example,
    )


def events_due() -> list[tuple[str, bool]]:
    """Each event that may need pairing, and whether it may have to start, move on or end."""
    now = timezone.now()
    # A start that a long gap skipped waits for the host, in case the clock is wrong.
    start = OuterRef("starts_at")
    skipped = Exists(long_gaps().filter(began_at__lt=start, ended_at__gte=start))
    wanted = Q(~skipped, status="open", starts_at__lte=now)
    wanted |= Q(status__in=UNDER_WAY, ends_at__lte=now)
    running = Q(status="running", activity="")
    # Only the formats in play, since wording their conditions takes longer than testing them.
    for kind, key in Event.objects.filter(running).values_list("kind", "format").distinct():
        wanted |= Q(running, FORMATS[key or kind].may_pair(), kind=kind, format=key)
    return [(event.code, _is_time(event)) for event in Event.objects.filter(wanted)]


def _is_time(event: Event) -> bool:
    its_format = format_of(event)
    return event.is_due_to_start or its_format.has_rounds or its_format.is_over(event)


def seconds_until_next_change() -> float | None:
    """Until the clock next starts or ends an event, a round or a wait for a choice."""
    start = Event.objects.filter(status="open").aggregate(at=Min("starts_at"))["at"]
    under_way = Event.objects.filter(status__in=UNDER_WAY)
    end, *readings = under_way.aggregate(Min("ends_at"), Min("next_round_at")).values()
    readings += Fixture.objects.filter(event__in=under_way).aggregate(Min("choose_by")).values()
    waits = [(each - timezone.now()).total_seconds() for each in (start, end) if each]
    waits += [(each - service_clock.reading()) / 1000 for each in readings if each]
    return min(waits, default=None)


def private_events() -> QuerySet[Event]:
    kinds = [kind for kind in FORMATS if FORMATS[kind].is_private]
    in_a_class = Q(group__isnull=False) | Q(lesson__isnull=False)
    return Event.objects.filter(Q(kind__in=kinds) | in_a_class)


def expired_events(now: datetime) -> QuerySet[Event]:
    """Those outside lasting classes whose `deleted_at` has passed."""
    long_ago = now - EVENTS_KEPT
    old = Event.objects.filter(
        Q(played_at=None) | Q(played_at__lt=long_ago),
        Q(is_kept=False) | Q(owner=None),
        created_at__lt=long_ago,
        group=None,
        lesson=None,
    ).exclude(status="running", clock_seconds__gte=DAY_MS // 1000)
    return Event.objects.filter(Q(pk__in=old) | Q(lesson__in=old))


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
    own_columns = ("event", "event__name", "name", "wins", "losses", "draws", "points")
    places = Member.objects.filter(player=player).order_by("pk")
    activities = _activities(Q(member__player=player))
    joined: list[dict[str, Any]] = list(places.values("pk", *own_columns))
    tournaments = Event.objects.filter(members__player=player, rounds_begun__gt=0).in_bulk()
    for row in joined:
        if tournament := tournaments.get(row["event"]):
            row.update(_personal_rounds(tournament, row["pk"]))
        row["finished"] = "".join(f" {each}" for each in activities.get(row.pop("pk"), []))
    return {
        "hosted": list(hosted_by(player).values(*event_columns)),
        "joined": joined,
    }


def _personal_rounds(event: Event, member: int) -> dict[str, object]:
    places, _keys, table = format_of(event).standings(event, as_places(event.members.all()))
    own = next(place for place in places if place.id == member)
    return {
        **{each: getattr(own, each) for each in ("wins", "losses", "draws", "points", "seed")},
        "withdrawn": own.is_withdrawn,
        "rounds": [
            {
                "round": bout.round,
                "games": list(bout.games),
                "points": bout.tally_of(member).points,
                "won": bout.winner == member,
                "corrected": bout.is_corrected,
            }
            for bout in (table.bouts if table else ())
            if member in bout.members
        ],
    }
