from django.db import models

from game.models.player import Player


class Departure(models.Model):
    """A player who is deleted or merged, but has rows left. Nobody can act as them any more."""

    player = models.OneToOneField(
        Player, models.PROTECT, primary_key=True, related_name="departure"
    )
    heir = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", help_text="Null for a deletion."
    )
