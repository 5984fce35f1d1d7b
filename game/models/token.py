import hashlib

from django.db import models
from django.utils import timezone

from game.models.player import Player

MAX_LABEL_LENGTH = 40


def digest_of(token: str) -> str:
    """A token is 256 random bits, so a slow or salted hash would add nothing."""
    return hashlib.sha256(token.encode()).hexdigest()


def digest_in(authorization: str) -> str | None:
    """None unless the header's scheme is Bearer: a proxy may be using another for itself."""
    scheme, _space, token = authorization.strip().partition(" ")
    return digest_of(token.strip()) if scheme.lower() == "bearer" else None


class Token(models.Model):
    """A program's hold on an account's player. The token itself is never stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, help_text="Its SHA-256, in hex.")
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)
