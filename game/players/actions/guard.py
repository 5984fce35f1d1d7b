"""The guard on every write that is made for a player."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.models import Account, Player
from game.players.actions.lock import between_removals
from game.players.queries.logins import require_unbanned


@contextmanager
def on_behalf_of(player: Player) -> Iterator[None]:
    """A transaction in which the player is read again, and is neither banned, merged nor deleted.

    They were checked when the request began, but that may have changed since. A move has the
    same check inside its one statement, from `may_play_sql`.
    """
    with between_removals():
        if not player.is_new:
            require_present(player)
        require_unbanned(player)
        yield


@contextmanager
def for_account(account: Account) -> Iterator[None]:
    """The same for a password or an email, which a banned player may still change."""
    with between_removals():
        if not Account.objects.filter(pk=account.pk).exists():
            raise player_gone()
        yield


def require_present(player: Player) -> None:
    """Reads them again. Inside `between_removals`, they stay until the transaction ends."""
    try:
        player.refresh_from_db(from_queryset=Player.objects.filter(departure=None))
    except Player.DoesNotExist:
        raise player_gone() from None


def player_gone() -> Refusal:
    return Refusal("not_found", _("That player no longer exists. Reload the page."))
