"""What a teacher sets, how far each pupil is with it, and running totals of a class's play."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.models.event import Event
from game.models.group import Group, Pupil
from game.models.player import Player

MAX_QUESTION_LENGTH = 300
MAX_ANSWER_LENGTH = 1_000


class Task(models.Model):
    """Homework for the pupils of `group`, or a task for the members of one lesson, `event`."""

    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="tasks")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="tasks")
    kind = models.CharField(max_length=10, help_text="A `game.homework.kinds.KindName`.")
    subject = models.TextField(help_text="The chapter, the grade, the level or the question.")
    goal = models.SmallIntegerField(default=1, help_text="Exercises, puzzles, wins or answers.")
    due = models.DateField(null=True)
    late_at = models.DateTimeField(null=True, help_text="When `due` ends at the school.")
    key = models.CharField(max_length=40, blank=True, help_text="Of the request that set it.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(group__isnull=False, event=None) | Q(group=None, event__isnull=False),
                name="task_of_group_or_event",
            )
        ]

    def get_absolute_url(self) -> str:
        return f"/tasks/{self.pk}"

    @property
    def due_at_noon(self) -> datetime | None:
        """Pages show a moment in the reader's zone, and this one has the right date far around."""
        return self.late_at and self.late_at - timedelta(hours=12)


class Work(models.Model):
    """One player's progress in one task. Without a row they have done nothing."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="work", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="work")
    done = models.SmallIntegerField(default=0, help_text="Of the task's `goal`.")
    answer = models.TextField(blank=True, help_text="To a question.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "player"], name="work_once")]


class ChanceTotals(models.Model):
    """Added to as each game ends, so that reading a class costs the same after any number."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="+")
    games = models.IntegerField(default=0)
    taken = models.IntegerField(default=0)
    offered = models.IntegerField(default=0)
    latest = models.JSONField(
        default=list, help_text="Taken and offered in each of the latest games."
    )


class Mistake(models.Model):
    """How often a class threw a win away in one position. It does not record who did."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="mistakes", db_index=False)
    fingerprint = models.IntegerField(help_text="The same whatever the dots are called.")
    moves = models.TextField(help_text="One way to reach it, like `AB CD`.")
    count = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "fingerprint"], name="mistake_once")
        ]
        indexes = [models.Index(fields=["group", "-count", "id"], name="commonest_mistakes")]
