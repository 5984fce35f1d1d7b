"""Records each revocation and deletion, whichever page or command made it.

What the clean-up deletes for its age is left out. It deletes that again after a restore, and if
the clock was wrong, a restore is how it comes back.
"""

from typing import Any

from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver
from django.utils import timezone

from game.models import Account, Departure, Event, PushSubscription, Revocation, Token
from game.models.revocation import ACCOUNT_FIELDS


@receiver(post_save, sender=Departure)
def _record_departure(instance: Departure, **_: Any) -> None:
    Revocation.record("player", instance.player, instance.heir)


@receiver(post_delete, sender=Token)
def _record_token(instance: Token, **_: Any) -> None:
    Revocation.record("token", instance)


@receiver(post_delete, sender=PushSubscription)
def _record_subscription(instance: PushSubscription, **_: Any) -> None:
    Revocation.record("subscription", instance)


@receiver(post_delete, sender=Event)
def _record_event(instance: Event, **_: Any) -> None:
    if instance.deleted_at is None or instance.deleted_at > timezone.now():
        Revocation.record("event", instance)


@receiver(pre_save, sender=Account)
def _record_old_values(instance: Account, update_fields: frozenset[str] | None, **_: Any) -> None:
    saved = [field for field in ACCOUNT_FIELDS if update_fields is None or field in update_fields]
    if saved and (before := Account.objects.filter(pk=instance.pk).first()):
        for field in saved:
            if getattr(before, field) not in (ACCOUNT_FIELDS[field], getattr(instance, field)):
                Revocation.record(field, before)
