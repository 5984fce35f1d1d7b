from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.models.player import Player
from game.referee.match import ID_LENGTH

MAX_SEATS = 3
PLAYER_FIELDS = tuple(f"player{seat}" for seat in range(MAX_SEATS))


class Game(models.Model):
    """A `Match` in one row, so that one conditional update stores any change to it.

    `game.models.columns` gives the format of each column.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    revision = models.IntegerField(default=0)
    mode = models.CharField(max_length=10)
    variant = models.CharField(max_length=20)
    level = models.CharField(max_length=10)
    status = models.CharField(max_length=10)
    moves = models.TextField(blank=True)

    kinds = models.CharField(max_length=MAX_SEATS)
    player0 = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    player1 = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player2 = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    host = models.SmallIntegerField(default=0)

    clock_seconds = models.IntegerField(null=True)
    clock_increment = models.IntegerField(default=0)
    clocks = models.TextField(blank=True)
    waiting_since = models.BigIntegerField()
    due_at = models.BigIntegerField(null=True, help_text="When the sweep next looks at it.")

    loser = models.SmallIntegerField(null=True)
    reason = models.CharField(max_length=12, blank=True)

    series = models.CharField(max_length=ID_LENGTH)
    round = models.IntegerField(default=0)
    score = models.TextField()
    offers = models.TextField(blank=True)
    next_id = models.CharField(max_length=ID_LENGTH, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player0"],
                condition=Q(mode="streak", finished_at=None),
                name="one_running_streak",
            ),
            models.UniqueConstraint(fields=["series", "round"], name="one_game_per_round"),
        ]
        indexes = [
            models.Index(fields=["player0", "mode", "round"], name="games_by_starter"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="games_due"),
            models.Index(
                fields=["created_at"], condition=Q(finished_at=None), name="games_unfinished"
            ),
        ]

    def get_absolute_url(self) -> str:
        return f"/g/{self.id}"
