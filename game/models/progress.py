from django.db import models
from django.utils import timezone

from game.models.player import Player


class Attempt(models.Model):
    """A player's work on one puzzle, one exercise, one missed win or one board to explore."""

    class Timing(models.TextChoices):
        UTC = "", "Not a daily puzzle, or one from when every day changed at midnight UTC"
        OWN_DAY = "own_day", "On its day, where the player was"
        LATER = "later", "From the archive, so outside the run of days"

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    kind = models.CharField(max_length=10)
    key = models.CharField(
        max_length=32, help_text="A date, CHAPTER/STEP, `coach`, GAME/LINE or a board."
    )
    trail = models.TextField(
        blank=True, help_text="In the format of `game.learn.trails`, or a guess."
    )
    is_solved = models.BooleanField(default=False)
    tried_at = models.DateTimeField(default=timezone.now)
    timing = models.CharField(max_length=10, choices=Timing, default="", db_default="")

    class Meta:
        indexes = [models.Index(fields=["kind", "key"], name="attempts_at_a_puzzle")]
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "key"], name="one_attempt_each")
        ]


class PuzzleTotals(models.Model):
    """How far a player is in the endless run, and the daily totals that a browser handed over."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    easy = models.IntegerField(default=1, help_text="The number of the grade's next puzzle.")
    medium = models.IntegerField(default=1)
    hard = models.IntegerField(default=1)
    solved = models.IntegerField(default=0)
    at_first_try = models.IntegerField(
        default=0, help_text="Solved with no wrong line and no help."
    )

    carried_days = models.IntegerField(default=0)
    carried_in_a_row = models.IntegerField(default=0)
    carried_until = models.DateField(null=True, help_text="The last of those days in a row.")

    @property
    def passed(self) -> int:
        """The puzzles of the run that were solved or skipped."""
        return self.easy + self.medium + self.hard - 3
