"""Making and withdrawing a seek, or trading it for a game against a house bot."""

import math
from collections.abc import Iterable

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.news import TopicChanged, tell_after_commit
from game.lobby.queries import paired_game_id
from game.lobby.rules import ATTENDANCE_KEY, terms_for
from game.lobby.topics import LOBBY
from game.models import PairingHistory, Player, Seek
from game.play.actions.start import start_game
from game.play.topics import OWN_GAMES
from game.ratings.queries import ratings_of
from game.referee.seating import require_account
from game.sim.house_bots import nearest_house_bot
from game.sim.position import Position
from game.sim.variants import VARIANTS

_STORE_SEEK = """INSERT INTO game_seek (player_id, variant, is_rated, rating, since, asked_at)
    VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (player_id) DO UPDATE SET
    since = CASE
        WHEN game_seek.variant = excluded.variant AND game_seek.is_rated = excluded.is_rated
        THEN game_seek.since ELSE excluded.since END,
    variant = excluded.variant, is_rated = excluded.is_rated, rating = excluded.rating,
    asked_at = excluded.asked_at"""


def seek_game(player: Player, variant: str, *, is_rated: bool) -> str | None:
    """Returns their paired game if they have one, and otherwise makes or renews their seek.

    A seek that is stored just after their pairing is dropped by the next round.
    """
    if player.is_bot:
        raise Refusal("not_allowed", _("Pairing is for people. A bot can send a challenge."))
    if is_rated:
        require_account(player.as_seat())
        if player.is_barred:
            raise Refusal("not_allowed", _("A moderator has taken you off the ratings."))
    if game_id := paired_game_id(player.pk):
        return game_id
    _require_wait_over(player.pk)
    rating, now = ratings_of([player.pk], variant)[player.pk], service_clock.now()
    with connection.cursor() as cursor:
        cursor.execute(_STORE_SEEK, [player.pk, variant, is_rated, rating, now, now])
    tell_of_seeks([player.pk])
    return None


def _require_wait_over(player: int) -> None:
    now = timezone.now()
    waits = PairingHistory.objects.filter(player=player, wait_until__gt=now)
    for history in waits:
        assert history.wait_until is not None
        seconds = math.ceil((history.wait_until - now).total_seconds())
        minutes = math.ceil(seconds / 60)
        message = ngettext(
            "You missed or left your last games. You can be paired again in %(minutes)d minute.",
            "You missed or left your last games. You can be paired again in %(minutes)d minutes.",
            minutes,
        )
        raise Refusal(
            "rate_limited", message % {"minutes": minutes}, retry_after=seconds, limit="no-shows"
        )


def withdraw_seek(player: int) -> str | None:
    """Returns their paired game, if it is too late."""
    if Seek.objects.filter(player=player).delete()[0]:
        tell_of_seeks([player])
    return paired_game_id(player)


def play_house_bot(player: Player) -> str | None:
    """Returns the bot's game, or the paired one that came first, or None without a seek."""
    with transaction.atomic():
        seek = Seek.objects.select_for_update().filter(player=player).first()
        if (paired := withdraw_seek(player.pk)) or seek is None:
            return paired
        variant = VARIANTS[seek.variant]
        return start_game(
            player,
            "friend",
            Position.start(variant),
            terms=terms_for("friend", variant, is_rated=seek.is_rated),
            opponent=nearest_house_bot(seek.rating, variant.id),
        ).id


def tell_of_seeks(players: Iterable[int]) -> None:
    for player in players:
        tell_after_commit(TopicChanged(OWN_GAMES.name, str(player)))
    tell_after_commit(TopicChanged(LOBBY.name, ATTENDANCE_KEY))
