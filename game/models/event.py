"""Classes, arenas and tournaments. Their games carry the event's code in `Game.event`."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.models.game import EVENT_CODE_LENGTH, Game
from game.models.group import Group
from game.models.player import Player
from game.names.rules import MAX_NAME_LENGTH
from game.referee.match import ID_LENGTH, TimeControl
from game.referee.terms import DAY_MS

EVENTS_KEPT = timedelta(days=90)
UNDER_WAY = ("running", "paused")


class Event(models.Model):
    code = models.CharField(primary_key=True, max_length=EVENT_CODE_LENGTH)
    revision = models.IntegerField(default=0)
    kind = models.CharField(max_length=20, help_text="A key of `game.events.formats.FORMATS`.")
    format = models.CharField(
        max_length=20, blank=True, db_default="", default="", help_text="A tournament's own key."
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    status = models.CharField(max_length=7, default="open")
    owner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    host_key = models.CharField(max_length=32, help_text="The secret in the hosts' link.")
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="lessons")
    lesson = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="finals", help_text="Whose final it is."
    )

    variant = models.CharField(max_length=32)
    clock_seconds = models.IntegerField(null=True)
    clock_increment = models.IntegerField(default=0)
    has_ai = models.BooleanField(help_text="Whether the AI plays whoever is left over.")
    is_public = models.BooleanField(default=False)
    admits_bots = models.BooleanField(default=False, db_default=False)
    minutes = models.IntegerField(null=True)

    is_locked = models.BooleanField(default=False)
    gives_names = models.BooleanField(default=False)
    hides_names = models.BooleanField(default=False)
    hides_standings = models.BooleanField(default=False)
    activity = models.CharField(max_length=10, blank=True, help_text="Where everyone is sent.")
    task = models.ForeignKey(
        "Task", models.SET_NULL, null=True, related_name="+", help_text="If `activity` is `task`."
    )
    spotlight = models.CharField(max_length=ID_LENGTH, blank=True, help_text="The projected game.")

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    pairing_since = models.BigIntegerField(default=0, help_text="On the service clock.")
    is_kept = models.BooleanField(
        default=False, db_default=False, help_text="For as long as its owner's account lasts."
    )

    seeding = models.CharField(max_length=6, blank=True, db_default="", default="")
    rounds_begun = models.IntegerField(default=0, db_default=0)
    next_round_at = models.BigIntegerField(null=True, help_text="On the service clock.")
    played_at = models.DateTimeField(null=True, help_text="When a tournament last moved on.")

    class Meta:
        indexes = [models.Index(fields=["status", "starts_at"], name="events_by_status")]

    def get_absolute_url(self) -> str:
        return f"/j/{self.code}"

    @property
    def is_due_to_start(self) -> bool:
        return self.status == "open" and bool(self.starts_at and self.starts_at <= timezone.now())

    @property
    def is_under_way(self) -> bool:
        return self.status in UNDER_WAY

    @property
    def is_pairing(self) -> bool:
        return self.status == "running" and not self.activity

    @property
    def control(self) -> TimeControl | None:
        return TimeControl(self.clock_seconds, self.clock_increment) if self.clock_seconds else None

    @property
    def days(self) -> int | None:
        """For each turn, in a slow tournament."""
        return (self.clock_seconds or 0) * 1000 // DAY_MS or None

    @property
    def deleted_at(self) -> datetime | None:
        """None while no date is set. `game.events.queries.expired_events` has the same rule."""
        if self.group:
            return self.group.deleted_at
        if self.lesson:
            return self.lesson.deleted_at
        if (self.is_kept and self.owner_id) or (self.days and self.status == "running"):
            return None
        return (self.played_at or self.created_at) + EVENTS_KEPT


class Host(models.Model):
    """Someone who has the controls: the owner, or a device that opened the hosts' link."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="hosts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="host_once")]


class Member(models.Model):
    """The finisher keeps the score here, and never locks the event's own row.

    In a tournament the score stays at zero, and is worked out from the fixtures.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    revision = models.IntegerField(default=0)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    name_key = models.TextField(blank=True, help_text="Caseless `name`.")
    claimant = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="Asks for this place."
    )
    is_removed = models.BooleanField(default=False)
    is_withdrawn = models.BooleanField(
        default=False, db_default=False, help_text="Plays no more, but keeps their place."
    )
    seed = models.IntegerField(null=True, help_text="In a tournament, from 1.")

    ready_at = models.BigIntegerField(null=True, help_text="Service clock; null unless ready.")
    is_paused = models.BooleanField(default=False, help_text="By choice, or by missing a game.")
    game = models.CharField(max_length=ID_LENGTH, blank=True, help_text="The unfinished one.")
    seat = models.SmallIntegerField(default=0, help_text="In that game.")
    last_game = models.CharField(max_length=ID_LENGTH, blank=True)

    wins = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)
    draws = models.IntegerField(default=0, db_default=0)
    points = models.IntegerField(default=0)
    wins_in_a_row = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="member_once"),
            models.UniqueConstraint(
                fields=["event", "name_key"], condition=~Q(name_key=""), name="one_member_per_name"
            ),
        ]
        indexes = [models.Index(fields=["event", "game"], name="members_by_game")]


NEVER_CAME = Q(
    Q(player=None) | Q(player__pupil__isnull=False),
    Q(event__group__isnull=False, claimant__isnull=False),
    Q(ready_at=None, is_paused=False, is_removed=False, game="", last_game=""),
)
"""Selects the places that were made for a request, and that nobody has taken up."""


class Fixture(models.Model):
    """Two members who meet in a tournament's round, or one who has a bye.

    It holds only what their games cannot say. Each match that they play is a `Pairing`.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="fixtures", db_index=False)
    round = models.IntegerField(help_text="From 1.")
    slot = models.IntegerField(help_text="Its place in the round, from 0.")
    first = models.ForeignKey(Member, models.CASCADE, related_name="+")
    second = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    first_is_absent = models.BooleanField(default=False, help_text="Forfeits what is left.")
    second_is_absent = models.BooleanField(default=False)

    ruling = models.CharField(max_length=5, blank=True, help_text="The host's outcomes, if any.")
    ruled_winner = models.SmallIntegerField(null=True, help_text="A side, 0 or 1.")
    is_replayed = models.BooleanField(default=False)

    higher_starts = models.BooleanField(null=True, help_text="In the deciding game.")
    choose_by = models.BigIntegerField(null=True, help_text="On the service clock.")
    is_settled = models.BooleanField(default=False, help_text="The runner has seen it over.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "round", "slot"], name="one_fixture_per_slot")
        ]


class Pairing(models.Model):
    """Two members who were set against each other. A side with no member is the AI's."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="pairings")
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, related_name="pairings")
    first = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    first_game = models.OneToOneField(
        Game, models.CASCADE, related_name="+", help_text="Its games are this one's series."
    )


class FinishedActivity(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="activities", db_index=False)
    activity = models.CharField(max_length=10)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "activity"], name="finished_once")]
