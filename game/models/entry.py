from django.db import models
from django.utils import timezone

from game.models.game import Game
from game.models.player import Player


class Entry(models.Model):
    """A streak saved to the Hall of Fame."""

    game = models.OneToOneField(Game, models.PROTECT, help_text="The lost game that ended it.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=150)
    streak = models.IntegerField()
    saved_at = models.DateTimeField(default=timezone.now)
