"""Making a visitor a player, and keeping them one."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone

from game.guest_names import friendly_name
from game.models import Login, Player
from game.models.login import PLAYER_KEY

_RENEW_EVERY = timedelta(days=1)


def admit_guest(session: SessionBase) -> Player:
    with transaction.atomic():
        player = Player.objects.create(name=friendly_name())
        session[PLAYER_KEY] = player.pk
        # A new key, so that a cookie planted beforehand does not become this player's.
        session.cycle_key()
        session.save()
    return player


def renew_login(player: Player, login: str) -> None:
    """Pushes the login's expiry a year ahead, writing at most once a day."""
    now = timezone.now()
    expiry = now + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    stale = Login.objects.filter(pk=login, expire_date__lt=expiry - _RENEW_EVERY)
    if stale.exists():
        stale.update(expire_date=expiry)
        Player.objects.filter(pk=player.pk).update(seen_at=now)
