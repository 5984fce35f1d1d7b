"""A record of what was revoked or deleted on purpose, so that restoring a backup cannot undo it."""

import hashlib
from datetime import UTC, datetime

from django.db import models
from django.utils import timezone


def fingerprint(*parts: object) -> str:
    """Recognises a row or a value in a backup, and says nothing about it once that is gone."""
    texts = (each.astimezone(UTC) if isinstance(each, datetime) else each for each in parts)
    return hashlib.sha256("\0".join(map(str, texts)).encode()).hexdigest()[:32]


class Revocation(models.Model):
    """`game.accounts.revocations` writes these, and `restore` reads them."""

    START = "start"
    """The kind of a row dated when a release that kept no such record last served this data."""

    kind = models.CharField(max_length=20)
    fingerprint = models.CharField(max_length=32)
    heir = models.CharField(max_length=32, blank=True, help_text="Whom a guest was merged into.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["kind", "made_at"], name="revocations_by_age")]
