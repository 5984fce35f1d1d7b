from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from game.referee.match import Seat


class Account(AbstractUser):
    """A name and a password. The games belong to its `player`."""


class Player(models.Model):
    """Whoever holds a cookie: a guest, or the owner of an account."""

    name = models.CharField(max_length=150)
    has_chosen_name = models.BooleanField(default=False)
    account = models.OneToOneField(Account, models.CASCADE, null=True, related_name="player")
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="Correct to within a day.")
    banned_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    def as_seat(self) -> Seat:
        return Seat("human", self.pk, self.name, self.account_id is not None)
