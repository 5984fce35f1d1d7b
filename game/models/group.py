"""Lasting classes. Pages call a group a class, and each of its events a lesson."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from game.models.player import Player
from game.names.keys import caseless
from game.names.rules import MAX_NAME_LENGTH

GROUPS_KEPT = timedelta(days=365)
"""After their last use."""
WARNING_TIME = timedelta(days=30)
"""How long before a group is deleted its teachers are told."""
CARD_LENGTH = 12
MOST_PUPILS = 100
MOST_TEACHERS = 10
MOST_GROUPS = 50
"""For one teacher."""


class Group(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    teacher_key = models.CharField(max_length=32, help_text="The secret in the teachers' link.")
    receipt = models.CharField(max_length=64, blank=True, help_text="Of the request that made it.")
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(
        default=timezone.now, db_index=True, help_text="Correct to within a day."
    )
    warned_at = models.DateTimeField(null=True, help_text="Of its deletion. Any use clears it.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/class/{self.pk}"

    def name_keys(self) -> set[str]:
        """No two of its pupils have the same one."""
        return set(map(caseless, self.pupils.values_list("name", flat=True)))

    @property
    def deleted_at(self) -> datetime:
        """If nobody uses it. A late warning, as after a long outage, puts it off."""
        warned_at = self.warned_at or timezone.now()
        return max(self.used_at + GROUPS_KEPT, warned_at + WARNING_TIME)


class Teacher(models.Model):
    """An account that runs a group. All of a group's teachers have the same rights."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="teachers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="teaching")
    language = models.CharField(max_length=10, default="en", help_text="Of the mail that warns.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="teacher_once")]


class Pupil(models.Model):
    """A card holder. Their games and progress belong to `player`, who has the same name."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="pupils")
    player = models.OneToOneField(Player, models.PROTECT, related_name="pupil")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    card = models.CharField(
        max_length=CARD_LENGTH, unique=True, help_text="Readable, so that it can be printed again."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
