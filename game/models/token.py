from django.db import models
from django.utils import timezone

from game.models.player import Player

MAX_LABEL_LENGTH = 40


class Token(models.Model):
    """A program's hold on an account's player. The token itself is never stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, help_text="Its SHA-256, in hex.")
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)
