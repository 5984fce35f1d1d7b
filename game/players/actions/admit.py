"""Making a visitor a player, keeping them one, and changing which player a browser holds."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone

from game.live.news import PlayerChanged, tell_after_commit
from game.models import Account, Login, Player
from game.models.login import GUEST_KEY, HANDED_BACK_KEY, PLAYER_KEY
from game.players.guest_names import friendly_name

_RENEW_EVERY = timedelta(days=1)


def admit_guest(session: SessionBase) -> Player:
    with transaction.atomic():
        player = Player.objects.create(name=friendly_name())
        session[PLAYER_KEY] = player.pk
        # A new key, so that a cookie planted beforehand does not become this player's.
        session.cycle_key()
    player.is_new = True
    return player


def switch_to_account(session: SessionBase, account: Account) -> None:
    # An account that `createsuperuser` made has no player yet.
    defaults = {"name": account.username, "has_chosen_name": True}
    player, _ = Player.objects.get_or_create(account=account, defaults=defaults)
    hold_player(session, player)


def hold_player(session: SessionBase, player: Player) -> None:
    """The browser's own guest is set aside, to be brought in or handed back. Under a new key."""
    before = session.get(PLAYER_KEY)
    session.setdefault(GUEST_KEY, None if before == player.pk else before)
    session[PLAYER_KEY] = player.pk
    session.pop(HANDED_BACK_KEY, None)
    session.save()
    if before:
        tell_after_commit(PlayerChanged(before))


def end_logins(account: Account) -> None:
    """Tokens too: whoever knew the old password could have made one."""
    for player in Player.objects.filter(account=account):
        player.tokens.all().delete()
        end_logins_of(player)


def end_logins_of(player: Player) -> None:
    """Each browser at which they sit goes back to its own guest."""
    for login in player.logins.all():
        login.end()
    tell_after_commit(PlayerChanged(player.pk))


def renew_login(player: Player, session: SessionBase) -> bool:
    """Pushes the login's expiry a year ahead at most once a day, and says whether it did."""
    now = timezone.now()
    expiry = now + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    stale = Login.objects.filter(pk=session.session_key, expire_date__lt=expiry - _RENEW_EVERY)
    if is_stale := stale.exists():
        stale.update(expire_date=expiry)
        # A guest who is set aside outlasts their own login, and this keeps them from the clean-up.
        Player.objects.filter(pk__in=[player.pk, session.get(GUEST_KEY)]).update(seen_at=now)
    return is_stale
