from datetime import UTC, datetime
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.names.keys import caseless, login_keys, lookalike
from game.names.rules import MAX_NAME_LENGTH, clean_name, validate_name
from game.referee.match import Seat

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
"""When a ban without an end ends."""


class Account(AbstractUser):
    """A name and a password. The games belong to its `player`.

    `username` logs in. It differs from the player's shown name only while that is held for a
    moderator, or once a moderator has replaced it.
    """

    username = models.CharField(
        _("name"), max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name]
    )
    login_key = models.TextField(unique=True, editable=False, help_text="Caseless `username`.")
    look_key = models.TextField(unique=True, editable=False, help_text="The shown name's look.")
    password_receipt = models.TextField(
        editable=False, db_default="", default="", help_text="Of the form that set the password."
    )
    is_email_confirmed = models.BooleanField(default=False, db_default=False)

    def save(self, *arguments: Any, **options: Any) -> None:
        if self.login_key not in login_keys(self.username):
            self.login_key = caseless(self.username)
        self.look_key = self.look_key or lookalike(self.username)
        super().save(*arguments, **options)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return clean_name(username)


class BlockedName(models.Model):
    """The keys of an account that was deleted during a ban. No account takes them until it ends."""

    login_key = models.TextField(db_index=True)
    look_key = models.TextField(db_index=True)
    until = models.DateTimeField()


class Player(models.Model):
    """Whoever holds a cookie: a guest, a pupil, or the owner of an account."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    has_chosen_name = models.BooleanField(default=False)
    account = models.OneToOneField(Account, models.CASCADE, null=True, related_name="player")
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="Correct to within a day.")
    banned_until = models.DateTimeField(null=True)
    ban_reason = models.TextField(blank=True, db_default="")
    is_barred = models.BooleanField(
        default=False, db_default=False, help_text="From the Hall of Fame."
    )
    is_bot = models.BooleanField(default=False, db_default=False, help_text="For good.")
    takes_challenges = models.BooleanField(default=True, db_default=True)
    takes_guests = models.BooleanField(
        default=False, db_default=False, help_text="Whether guests too may challenge it by name."
    )
    is_pupil = models.BooleanField(
        default=False, db_default=False, help_text="Seen only by their class."
    )

    is_sitting = False
    """Whether the login by which they were found has a `Sitting`."""

    is_new = False
    """Made by this very request, so they own nothing and nobody else knows of them."""

    def __str__(self) -> str:
        return self.name

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def is_staff(self) -> bool:
        return self.account is not None and (self.account.is_staff or self.account.is_superuser)

    @property
    def has_card(self) -> bool:
        return self.is_pupil and hasattr(self, "pupil")

    @property
    def is_one_off(self) -> bool:
        """A pupil who exists for one lesson alone."""
        return self.is_pupil and not self.has_card

    @property
    def may_stay(self) -> bool:
        """At a device of their own. Anyone else who sits down does so for one lesson."""
        return self.account_id is not None or self.has_card

    def as_seat(self) -> Seat:
        return Seat("human", self.pk, self.name, self.account_id is not None, self.is_bot)
