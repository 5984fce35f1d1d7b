from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from game.models.game import Game
from game.models.player import Player
from game.names.rules import MAX_NAME_LENGTH


class Entry(models.Model):
    """A streak saved to the Hall of Fame. Ids rise in the order of saving."""

    game = models.OneToOneField(Game, models.PROTECT, help_text="The lost game that ended it.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    streak = models.IntegerField()
    saved_at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField("hidden", default=False)

    # The fields of `game.sim.suspicion.Evidence`.
    hard_positions = models.IntegerField(default=0)
    hard_finds = models.IntegerField(default=0)
    surprise = models.FloatField(default=0)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["surprise", "id"], name="entries_by_surprise")]

    def __str__(self) -> str:
        return f"{self.name}: {self.streak}"

    def get_absolute_url(self) -> str:
        return f"/hall-of-fame/{self.game_id}"

    @property
    def odds(self) -> str:
        """The surprise in words."""
        times = f"{round(10**self.surprise):,}" if self.surprise < 9 else f"10^{self.surprise:.0f}"
        return _("1 in %s") % times
