"""The two ways in which a player ceases to be: merged into an account, or deleted."""

from contextlib import suppress
from functools import partial

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.fame.actions.rank import one_at_a_time, rerank
from game.live import news
from game.models import Entry, Game, Player, Report
from game.models.game import PLAYER_FIELDS
from game.play.actions.change import change_game
from game.play.queries.games import games_of
from game.play.queries.streaks import running_streak
from game.players.queries.logins import refresh
from game.players.queries.names import held_names
from game.referee import endings


def merge_guest(guest: Player, owner: Player) -> None:
    """Moves a guest's games, entries and history to an account's player.

    Of two running streaks the shorter is resigned, the guest's if they are level. Each position
    is thus either still to be played or counted as lost, so merging escapes from neither.
    """
    with one_at_a_time():
        refresh(guest)
        refresh(owner)
        if guest.account_id or guest.is_banned or guest.is_barred:
            raise Refusal("not_allowed", _("This guest’s games cannot be moved to an account."))
        guests, owners = running_streak(guest.pk), running_streak(owner.pk)
        if guests and owners:
            shorter = owner if owners.round < guests.round else guest
            _resign(games_of(shorter.pk).filter(mode="streak"), shorter)
        # Nobody can hold two seats of a friend game, so there the guest's seat becomes anonymous.
        shared = games_of(guest.pk) & games_of(owner.pk)
        _resign(shared, guest)
        _reseat(shared, guest, None)
        _reseat(Game.objects.all(), guest, owner)

        held_names(guest.pk).delete()
        guest.entries.update(player=owner, name=owner.name)
        guest.reports.update(player=owner)
        guest.notices.update(player=owner)
        Report.objects.filter(reporter=guest).update(reporter=owner)
        rerank(guest.pk)
        rerank(owner.pk)
        news.tell_after_commit("player", guest.pk)
        guest.delete()


def delete_player(player: Player) -> None:
    """Friend games stay for the others in them, with this player's seat anonymous."""
    with one_at_a_time():
        refresh(player)
        player.logins.all().delete()
        _resign(games_of(player.pk), player)
        player.entries.update(is_hidden=True)
        rerank(player.pk)
        Entry.objects.filter(player=player).delete()
        games_of(player.pk).exclude(mode="friend").delete()
        _reseat(Game.objects.all(), player, None)
        news.tell_after_commit("player", player.pk)
        (player.account or player).delete()


def _resign(games: QuerySet[Game], player: Player) -> None:
    for game_id in games.filter(finished_at=None).order_by("pk").values_list("pk", flat=True):
        # It may have ended a moment ago.
        with suppress(Refusal):
            change_game(game_id, partial(endings.resign, player=player.pk))


def _reseat(games: QuerySet[Game], player: Player, heir: Player | None) -> None:
    """The new revision makes every process read these games again before it writes to one."""
    for field in PLAYER_FIELDS:
        seated = games.filter(**{field: player})
        if heir is None:
            seated.filter(next_id="").update(offers="")
        seated.update(**{field: heir}, revision=F("revision") + 1)
