from django.db import models
from django.utils import timezone

from game.models.player import Account


class OwedMail(models.Model):
    """A message that no mail server has accepted yet. Its link is made only as it is sent."""

    class Kind(models.TextChoices):
        RESET = "reset"
        CONFIRM = "confirm"
        UNUSED = "unused"

    kind = models.CharField(max_length=10, choices=Kind)
    address = models.EmailField()
    account = models.ForeignKey(
        Account,
        models.CASCADE,
        null=True,
        related_name="owed_mail",
        help_text="Null for a reset until the sender has looked the address up.",
    )
    site_url = models.TextField()
    language = models.CharField(max_length=10)
    asked_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(db_index=True, help_text="The next try.")
    tries = models.IntegerField(default=0)
    problem = models.TextField(blank=True, help_text="Why the last try failed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "kind"], name="one_mail_of_a_kind")
        ]
