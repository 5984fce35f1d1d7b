"""Who holds a cookie, and whether they may play."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from game.models import Login, Player
from game.refusal import Refusal


class Visitor(NamedTuple):
    """A player, as known through one login."""

    player: int
    login: str


def find_player(login: str | None) -> Player | None:
    if not login or not (login.isascii() and login.isalnum()):
        return None
    valid = Login.objects.filter(pk=login, expire_date__gt=timezone.now())
    return next((found.player for found in valid.select_related("player")), None)


def identify(login: str | None) -> Visitor | None:
    player = find_player(login)
    return Visitor(player.pk, login) if player and login else None


def require_unbanned(player: Player) -> None:
    if player.is_banned:
        raise Refusal("banned")


def require_standing(visitor: Visitor) -> None:
    """Refuses a visitor whose login has ended or who is banned."""
    player = find_player(visitor.login)
    if player is None or player.pk != visitor.player:
        raise Refusal("not_seated", _("You were logged out. Reload the page to carry on."))
    require_unbanned(player)
