"""Reports, what moderators did about them, and what players were told."""

from datetime import datetime
from typing import Any, NoReturn

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.models.entry import Entry
from game.models.player import FOR_GOOD, Player
from game.names.rules import MAX_NAME_LENGTH
from game.referee.match import ID_LENGTH

MAX_REASON_LENGTH = 300


class AppendOnlyError(Exception):
    """Something tried to rewrite the audit log."""


class _AppendOnly(models.QuerySet["Ruling"]):
    def update(self, **changes: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class Ruling(models.Model):
    """One line of the audit log. It holds copies, not keys, so it outlives whoever it names."""

    class Kind(models.TextChoices):
        HIDE = "hide", _("Hid an entry")
        REPLACE = "replace", _("Replaced a name")
        BAR = "bar", _("Barred from the Hall of Fame")
        REFUND = "refund", _("Took off the boards, with refunds")
        BAN = "ban", _("Banned")
        APPROVE = "approve", _("Approved a name")
        REJECT = "reject", _("Rejected a name")
        DISMISS = "dismiss", _("Closed the reports")
        END_GAME = "end_game", _("Ended a game")
        END_EVENT = "end_event", _("Ended a class or an arena")
        UNDO = "undo", _("Undid a ruling")
        POST = "post", _("Posted a text")
        TAKE_DOWN = "take_down", _("Took a text down")

    made_at = models.DateTimeField(_("when"), default=timezone.now)
    moderator_number = models.BigIntegerField(_("moderator’s account"))
    moderator_name = models.CharField(_("moderator"), max_length=MAX_NAME_LENGTH)
    player_number = models.BigIntegerField(_("player’s number"), null=True)
    player_name = models.CharField(_("player"), max_length=MAX_NAME_LENGTH, blank=True)
    kind = models.CharField(_("action"), max_length=10, choices=Kind)
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH)
    details = models.JSONField(_("details"), default=dict)
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undoing")

    objects = _AppendOnly.as_manager()

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("audit log")
        default_permissions = ("view",)
        permissions = [("moderate", "Can act on players, entries and live games")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.player_name}"

    def save(self, *arguments: Any, **options: Any) -> None:
        if self.pk is not None:
            raise AppendOnlyError
        super().save(*arguments, **options)

    @property
    def is_reversible(self) -> bool:
        return self.kind not in ("end_game", "end_event", "undo", "post", "take_down")

    @property
    def until(self) -> datetime | None:
        """When a ban or a notice ends; None if it has no end."""
        until = datetime.fromisoformat(self.details.get("until", FOR_GOOD.isoformat()))
        return until if until < FOR_GOOD else None

    def delete(self, *arguments: Any, **options: Any) -> NoReturn:
        raise AppendOnlyError


class Notice(models.Model):
    """Ties a ruling to a player, whom it follows from a guest into an account."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    ruling = models.ForeignKey(Ruling, models.PROTECT, related_name="notices")
    is_unread = models.BooleanField()


class Report(models.Model):
    """Something about a player that waits for a moderator."""

    class Kind(models.TextChoices):
        NAME = "name", _("Offensive name")
        CHEATING = "cheating", _("Cheating")
        HELD = "held", _("Name held by the filter")

    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=MAX_NAME_LENGTH, help_text="As reported, or as held.")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="reports")
    game = models.CharField(max_length=ID_LENGTH, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    closed_by = models.ForeignKey(Ruling, models.PROTECT, null=True, related_name="closed")
