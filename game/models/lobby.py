"""Finding an opponent: who waits for one, and whom they will not meet."""

from django.db import models

from game.models.player import Player
from game.names.rules import MAX_NAME_LENGTH


class Seek(models.Model):
    """Deleted in the transaction that stores its game. Times are on the service clock."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    variant = models.CharField(max_length=20)
    is_rated = models.BooleanField()
    rating = models.FloatField()
    since = models.BigIntegerField()
    asked_at = models.BigIntegerField(help_text="The latest request for it.")


class PairingHistory(models.Model):
    """What pairing remembers of a player's latest paired games."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="pairing_history"
    )
    last_opponent = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    no_shows = models.IntegerField(default=0, help_text="Games missed or left, less those played.")
    wait_until = models.DateTimeField(null=True)
    played_at = models.DateTimeField(db_index=True)


class Block(models.Model):
    """Keeps the two apart, whichever of them asks."""

    blocker = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH, help_text="As the blocker saw it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once")]
