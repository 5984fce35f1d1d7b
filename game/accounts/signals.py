"""What must follow a login or a change of password, whichever page or command made it."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from game.accounts.queries.guests import is_teacher
from game.models import Account
from game.players.actions.admit import end_logins, switch_to_account
from game.players.actions.sit import guard_controls
from game.players.actor import current_player


@receiver(user_logged_in)
def _hold_the_accounts_player(request: HttpRequest, user: Account, **_: Any) -> None:
    # Django counts on a flush to drop the key, but a guest's key survives one.
    if request.session.session_key == request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        request.session.cycle_key()
    switch_to_account(request.session, user)
    if (player := current_player(request)) and is_teacher(player):
        guard_controls(request)


@receiver(pre_save, sender=Account)
def _note_new_password(instance: Account, update_fields: frozenset[str] | None, **_: Any) -> None:
    may_change = update_fields is None or not update_fields.isdisjoint({"password", "is_active"})
    as_before = Account.objects.filter(pk=instance.pk, password=instance.password)
    instance.__dict__["ends_logins"] = may_change and not (
        instance.is_active and as_before.exists()
    )


@receiver(post_save, sender=Account)
def _end_logins_on_new_password(instance: Account, **_: Any) -> None:
    """The browser that changed it is given a new login straight afterwards."""
    if instance.__dict__.pop("ends_logins"):
        end_logins(instance)
