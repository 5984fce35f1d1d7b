"""Who holds a cookie, and whether they may play."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.common.wording import isolated
from game.models import Player
from game.models.login import UNEXPIRED_SQL, WITH_SITTING_SQL, has_current_key
from game.models.player import FOR_GOOD


def find_player(login: str | None) -> Player | None:
    if not login or not (login.isascii() and login.isalnum()):
        return None
    # Nearly every request asks this, and the ORM would take longer to word it than to run it.
    query = f"""SELECT game_player.*, session_data, login_id IS NOT NULL AS is_sitting
        FROM {WITH_SITTING_SQL} JOIN game_player ON game_player.id = player_id
        WHERE session_key = %s AND {UNEXPIRED_SQL} AND (ends_at IS NULL OR ends_at > %s)"""
    now = timezone.now()
    found: Any = next(iter(Player.objects.raw(query, [login, now, now])), None)
    return None if found and found.account_id and not has_current_key(found.session_data) else found


def require_unbanned(player: Player) -> None:
    if player.is_banned:
        raise Refusal("banned", ban_message(player))


def require_no_pupil(player: Player) -> None:
    """For whatever would show them to people outside their class."""
    if player.is_pupil:
        message = _("That is not part of your class. To do it, press “Leave” at the top first.")
        raise Refusal("not_allowed", message)


def ban_message(player: Player) -> str:
    """Plain text cannot be put into the reader's time zone, so it gives the time left."""
    assert player.banned_until is not None
    if player.banned_until >= FOR_GOOD:
        message = _("A moderator has banned you for good. Reason: %(reason)s")
    else:
        message = _("A moderator has banned you. Time left: %(left)s. Reason: %(reason)s")
    # Rounded up, so that a week's ban begins as a week and none ends on "0 minutes".
    left = timeuntil(player.banned_until + timedelta(minutes=1))
    return message % {"left": left, "reason": isolated(player.ban_reason)}


def banned_among(players: list[int]) -> list[int]:
    banned = Player.objects.filter(pk__in=players, banned_until__gt=timezone.now())
    return list(banned.values_list("pk", flat=True))
