"""Making and withdrawing a seek, or trading it for a game against a house bot."""

import math
from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.jobs import wake_jobs
from game.live.news import TopicChanged, tell_after_commit
from game.lobby.rules import ATTENDANCE_KEY, terms_for
from game.lobby.topics import LOBBY
from game.models import PairingHistory, Player, Seek
from game.play.actions.start import start_game
from game.play.queries.games import paired_games
from game.play.topics import tell_of_waiting
from game.players.actions.guard import on_behalf_of
from game.players.queries.logins import require_no_pupil
from game.referee.seating import require_account
from game.sim.house_bots import nearest_house_bot
from game.sim.position import Position
from game.sim.variants import VARIANTS


def require_may_seek(player: Player, *, is_rated: bool) -> None:
    require_no_pupil(player)
    if player.is_bot:
        raise Refusal("not_allowed", _("Pairing is for people. A bot can send a challenge."))
    if is_rated:
        require_account(player.as_seat())
        if player.is_barred:
            raise Refusal("not_allowed", _("A moderator has taken you off the ratings."))
    _require_wait_over(player.pk)


def store_seek(player: Player, variant: str, rating: float, *, is_rated: bool) -> None:
    """Makes or renews it. One that is stored just after their pairing is dropped unpaired."""
    now = service_clock.now()
    pool = {"player": player, "variant": variant, "is_rated": is_rated}
    with on_behalf_of(player):
        if not Seek.objects.filter(**pool).update(rating=rating, asked_at=now):
            Seek.objects.bulk_create(
                [Seek(**pool, rating=rating, since=now, asked_at=now)],
                update_conflicts=True,
                unique_fields=["player"],
                update_fields=["variant", "is_rated", "rating", "since", "asked_at"],
            )
        tell_of_seeks([player.pk])
        wake_jobs(Seek)


def _require_wait_over(player: int) -> None:
    now = timezone.now()
    waits = PairingHistory.objects.filter(player=player, wait_until__gt=now)
    if wait_until := waits.values_list("wait_until", flat=True).first():
        seconds = math.ceil((wait_until - now).total_seconds())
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
    return paired_games([player]).get(player)


def play_house_bot(player: Player) -> str | None:
    """Returns the bot's game, or the paired one that came first, or None without a seek."""
    with on_behalf_of(player):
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
    tell_of_waiting(players)
    tell_after_commit(TopicChanged(LOBBY.name, ATTENDANCE_KEY))
