"""A record of what was revoked or deleted on purpose, so that restoring a backup cannot undo it."""

import hashlib
from datetime import UTC, datetime

from django.db import models
from django.utils import timezone

ACCOUNT_FIELDS = {
    "password": "!",
    "email": "",
    "is_active": False,
    "is_staff": False,
    "is_superuser": False,
}
"""Those that give access, each with a value that gives none."""

IDENTIFIED_BY = {
    # An id alone may be someone else's in another site's backup.
    "player": ("id", "created_at"),
    "event": ("code", "created_at"),
    "group": ("id", "created_at"),
    "teacher": ("id", "created_at"),
    "invitation": ("id", "teacher_key"),
    "card": ("id", "created_at", "card"),
    "task": ("id", "created_at"),
    "token": ("digest",),
    "subscription": ("id", "created_at"),
    "login": ("session_key", "player_id"),
    **{field: ("id", "date_joined", field) for field in ACCOUNT_FIELDS},
}
"""Each kind of thing that can be revoked, and the columns that make its fingerprint."""


def fingerprint(*values: object) -> str:
    """Recognises a row or a value in a backup, and says nothing about it once that is gone."""
    plain = (each.astimezone(UTC) if isinstance(each, datetime) else each for each in values)
    return hashlib.sha256("\0".join(map(str, plain)).encode()).hexdigest()[:32]


def fingerprint_of(kind: str, row: models.Model) -> str:
    return fingerprint(*(getattr(row, column) for column in IDENTIFIED_BY[kind]))


class Revocation(models.Model):
    START = "start"
    """The kind of a row dated when a release that kept no such record last served this data."""

    kind = models.CharField(max_length=20)
    fingerprint = models.CharField(max_length=32)
    heir = models.CharField(max_length=32, blank=True, help_text="Whom a guest was merged into.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["kind", "made_at"], name="revocations_by_age")]

    @classmethod
    def record(cls, kind: str, row: models.Model, heir: models.Model | None = None) -> None:
        heirs = fingerprint_of(kind, heir) if heir else ""
        cls.objects.create(kind=kind, fingerprint=fingerprint_of(kind, row), heir=heirs)
