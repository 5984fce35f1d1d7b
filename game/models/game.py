from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.models.player import Player
from game.referee.match import ID_LENGTH

MAX_SEATS = 3
EVENT_CODE_LENGTH = 6
PLAYER_FIELDS = tuple(f"player{seat}" for seat in range(MAX_SEATS))
OFFER_FIELDS = tuple(f"offer{seat}" for seat in range(MAX_SEATS))
HAS_OFFER = ~Q(**dict.fromkeys(OFFER_FIELDS))
"""Whether any seat has made one, open or closed."""
UNSEEN_FIELDS = tuple(f"unseen{seat}" for seat in range(MAX_SEATS))


class Game(models.Model):
    """A `Match` in one row, so that one conditional update stores any change to it.

    `game.models.columns` gives the format of each column.
    """

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    revision = models.IntegerField(default=0)
    mode = models.CharField(max_length=10)
    terms = models.TextField(blank=True, db_default="")
    event = models.CharField(max_length=EVENT_CODE_LENGTH, blank=True, db_default="")
    variant = models.CharField(max_length=32)
    level = models.CharField(max_length=10)
    status = models.CharField(max_length=10)
    moves = models.TextField(blank=True)
    times = models.TextField(blank=True, db_default="")
    start_ply = models.SmallIntegerField(db_default=0)
    turn = models.SmallIntegerField(null=True, help_text="Only for queries: the moves decide it.")
    is_assisted = models.BooleanField(db_default=False)
    rewound_at = models.IntegerField(db_default=0)

    kinds = models.CharField(max_length=MAX_SEATS)
    player0 = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    player1 = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player2 = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    invitee = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    names = models.TextField(blank=True, db_default="")
    host = models.SmallIntegerField(default=0)

    clock_seconds = models.IntegerField(null=True)
    clock_increment = models.IntegerField(default=0)
    clocks = models.TextField(blank=True)
    waiting_since = models.BigIntegerField()
    is_paused = models.BooleanField(db_default=False)
    held_for = models.SmallIntegerField(null=True)
    resumed_at = models.BigIntegerField(db_default=0)
    due_at = models.BigIntegerField(null=True, help_text="When the sweep next looks at it.")

    loser = models.SmallIntegerField(null=True)
    reason = models.CharField(max_length=12, blank=True)
    ended_by = models.SmallIntegerField(null=True)
    is_void = models.BooleanField(null=True, help_text="Null, in older games, is false.")

    series = models.CharField(max_length=ID_LENGTH)
    round = models.IntegerField(default=0)
    score = models.TextField()
    earlier_draws = models.IntegerField(null=True, help_text="Null, in older games, is none.")
    offer0 = models.CharField(max_length=20, null=True)  # noqa: DJ001
    offer1 = models.CharField(max_length=20, null=True)  # noqa: DJ001
    offer2 = models.CharField(max_length=20, null=True)  # noqa: DJ001
    offer0_closed_by = models.SmallIntegerField(null=True)
    offer1_closed_by = models.SmallIntegerField(null=True)
    offer2_closed_by = models.SmallIntegerField(null=True)
    # Nullable, so that SQLite could add them without copying the table.
    unseen0 = models.BooleanField(null=True)
    unseen1 = models.BooleanField(null=True)
    unseen2 = models.BooleanField(null=True)
    takebacks_asked = models.TextField(blank=True, db_default="")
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
            models.Index(
                fields=["player0", "created_at"], condition=Q(mode="streak"), name="streak_games"
            ),
            *(
                models.Index(
                    fields=[field],
                    condition=Q(finished_at=None, **{f"{field}__isnull": False}),
                    name=f"unfinished_by_{field}",
                )
                for field in PLAYER_FIELDS
            ),
            *(
                models.Index(
                    fields=[field, "finished_at"],
                    condition=Q(next_id="") & (Q(**{UNSEEN_FIELDS[seat]: True}) | HAS_OFFER),
                    name=f"news_by_{field}",
                )
                for seat, field in enumerate(PLAYER_FIELDS)
            ),
            models.Index(
                fields=["invitee"], condition=Q(invitee__isnull=False), name="games_by_invitee"
            ),
            models.Index(
                fields=["created_at"],
                condition=Q(mode="paired", finished_at=None),
                name="paired_games_in_play",
            ),
            models.Index(
                fields=["event", "finished_at"], condition=Q(mode="event"), name="games_by_event"
            ),
            models.Index(
                fields=["finished_at"], condition=Q(status="aborted"), name="games_aborted"
            ),
            models.Index(
                fields=[*PLAYER_FIELDS, "created_at"],
                condition=Q(**dict.fromkeys(PLAYER_FIELDS)),
                name="games_of_nobody",
            ),
        ]

    def get_absolute_url(self) -> str:
        return f"/g/{self.id}"
