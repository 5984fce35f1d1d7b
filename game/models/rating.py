"""Ratings, and the results and refunds from which each can be worked out again."""

from django.db import models
from django.db.models import Q

from game.models.evidence import SolverEvidence
from game.models.player import Player
from game.referee.match import ID_LENGTH


class Rating(SolverEvidence):
    """One player's in one variant, as of `played_at`, with evidence from their latest matches."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    variant = models.CharField(max_length=20)
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    played_at = models.DateTimeField(null=True)
    results = models.IntegerField(default=0)
    results_against_people = models.IntegerField(default=0)

    board = models.CharField(max_length=6, blank=True, help_text="people, bots, or empty.")
    listed_until = models.DateTimeField(null=True, help_text="Unless they play again.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "variant"], name="one_rating_per_variant")
        ]
        indexes = [
            models.Index(
                fields=["board", "variant", "-rating", "player", "listed_until"],
                name="ratings_in_order",
            ),
            models.Index(fields=["surprise", "id"], name="ratings_by_surprise"),
        ]

    def __str__(self) -> str:
        return f"{self.variant}: {self.rating:.0f}"


class RatingChange(models.Model):
    """One player's side of a rated match, or points that a moderator's ruling gave or took."""

    class Kind(models.TextChoices):
        RESULT = "result"
        REFUND = "refund"
        # Results that did not count, and why.
        TOO_MANY = "too_many"
        BARRED = "barred"

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    opponent = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    house_bot = models.CharField(
        max_length=20, blank=True, help_text="The opponent, if it was one."
    )
    variant = models.CharField(max_length=20)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RESULT)
    game = models.CharField(max_length=ID_LENGTH, blank=True, help_text="The match's last.")
    score = models.FloatField(null=True, help_text="1, 0.5 or 0.")
    made_at = models.DateTimeField()
    step = models.BigIntegerField(
        null=True, help_text="The order of applying, shared by both sides. Null until applied."
    )

    # Copied, so that the result still counts the same once the opponent is deleted.
    is_against_person = models.BooleanField(default=False)
    opponent_rating = models.FloatField(default=0)
    opponent_deviation = models.FloatField(default=0)

    points = models.FloatField(default=0)
    rating = models.FloatField(default=0, help_text="Afterwards.")
    deviation = models.FloatField(default=0, help_text="Afterwards.")

    # For moderators. `game.ratings.actions.inspect` fills these in a little later.
    shapes = models.TextField(blank=True, help_text="A digest of each game, with spaces between.")
    is_short = models.BooleanField(default=False)
    is_repeat = models.BooleanField(default=False)
    hard_chances = models.JSONField(default=list, help_text="Of finding each hard win by luck.")
    hard_finds = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "player"], condition=~Q(game=""), name="one_change_per_match"
            )
        ]
        indexes = [
            models.Index(fields=["step"], name="changes_in_order"),
            models.Index(fields=["player", "variant", "step"], name="changes_by_player"),
            models.Index(fields=["opponent", "player", "made_at"], name="changes_by_pair"),
            models.Index(fields=["made_at"], name="changes_by_time"),
            models.Index(
                fields=["id"], condition=~Q(kind="refund") & Q(shapes=""), name="changes_to_inspect"
            ),
        ]


class SuspectPair(models.Model):
    """Two players with several odd results lately, kept ready so that listing them is quick."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    house_bot = models.CharField(max_length=20, blank=True)
    odd = models.IntegerField()
    recount_at = models.DateTimeField(db_index=True, help_text="When the oldest of them lapses.")

    class Meta:
        indexes = [models.Index(fields=["odd", "id"], name="suspects_in_order")]
