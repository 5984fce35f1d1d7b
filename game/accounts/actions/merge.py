"""Merging a guest into an account."""

from django.utils.translation import gettext as _

from game.accounts.queries.guests import entries_saved_as
from game.common.refusal import Refusal
from game.events.actions.members import hand_over_events
from game.fame.actions.rank import rerank
from game.learn.actions.progress import merge_progress
from game.live.news import PlayerChanged, tell_after_commit
from game.lobby.actions.block import hand_over_blocks_and_waits
from game.models import Game, Player, Report
from game.play.actions.reseat import reseat, resign_all
from game.play.queries.games import games_of
from game.play.queries.streaks import running_streak, streak_games
from game.players.actions.lock import one_at_a_time
from game.players.queries.logins import refresh
from game.players.queries.names import held_names


def merge_guest(guest: Player, owner: Player) -> None:
    """Moves a guest's games, entries, events and history to an account's player.

    Of two running streaks the shorter is resigned, the guest's if they are level. Each position
    is thus either still to be played or counted as lost, so merging escapes from neither.
    """
    with one_at_a_time():
        _require_movable(guest, owner)
        hand_over_events(guest, owner)
        hand_over_blocks_and_waits(guest, owner)
        merge_progress(guest, owner)
        guests, owners = running_streak(guest.pk), running_streak(owner.pk)
        if guests and owners:
            shorter = owner if owners.round < guests.round else guest
            resign_all(streak_games(shorter.pk), shorter)
        # Nobody can hold two seats of a friend game, so there the guest's seat becomes anonymous.
        shared = games_of(guest.pk) & games_of(owner.pk)
        resign_all(shared, guest)
        reseat(shared, guest, None)
        reseat(Game.objects.all(), guest, owner)

        held_names(guest.pk).delete()
        guest.entries.update(player=owner, name=owner.name)
        guest.reports.update(player=owner)
        guest.notices.update(player=owner)
        Report.objects.filter(reporter=guest).update(reporter=owner)
        rerank(guest.pk)
        rerank(owner.pk)
        tell_after_commit(PlayerChanged(guest.pk))
        guest.delete()


def take_own_entries(guest: Player, owner: Player) -> None:
    """Moves only the streaks that were saved under the account's name, with their games."""
    with one_at_a_time():
        _require_movable(guest, owner)
        entries = entries_saved_as(guest, owner.name)
        series = [entry.game.series for entry in entries]
        reseat(Game.objects.filter(series__in=series), guest, owner)
        guest.reports.filter(entry__in=entries).update(player=owner)
        guest.entries.filter(game__series__in=series).update(player=owner, name=owner.name)
        rerank(guest.pk)
        rerank(owner.pk)


def _require_movable(guest: Player, owner: Player) -> None:
    refresh(guest)
    refresh(owner)
    if owner.is_bot or guest.account_id or guest.is_banned or guest.is_barred:
        raise Refusal("not_allowed", _("This guest’s games cannot be moved to an account."))
