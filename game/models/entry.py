from django.db import models
from django.utils import timezone

from game.models.evidence import SolverEvidence
from game.models.game import Game
from game.models.player import Player
from game.names.rules import MAX_NAME_LENGTH


class Entry(SolverEvidence):
    """A streak saved to the Hall of Fame. Ids rise in the order of saving."""

    game = models.OneToOneField(Game, models.PROTECT, help_text="The lost game that ended it.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    streak = models.IntegerField()
    saved_at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField("hidden", default=False)
    chances_offered = models.IntegerField(
        db_default=0, default=0, help_text="Turns with a winning line."
    )
    chances_taken = models.IntegerField(db_default=0, default=0)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["surprise", "id"], name="entries_by_surprise")]

    def __str__(self) -> str:
        return f"{self.name}: {self.streak}"

    def get_absolute_url(self) -> str:
        return f"/hall-of-fame/{self.game_id}"
