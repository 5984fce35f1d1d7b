"""Merging a guest into an account. The first step moves all but their finished games."""

import time
from itertools import accumulate, takewhile

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.accounts.queries.guests import entries_saved_as
from game.common.refusal import Refusal
from game.events.actions.members import hand_over_events
from game.fame.actions.rank import rerank
from game.homework.actions.work import hand_over_work
from game.learn.actions.progress import merge_progress
from game.live.news import PlayerChanged, tell_after_commit
from game.lobby.actions.block import hand_over_blocks_and_waits
from game.models import Departure, Entry, Game, Player, Report
from game.models.game import PLAYER_FIELDS
from game.play.actions.reseat import decline_challenges, reseat_by_id, resign_all
from game.play.queries.games import games_of, unfinished_games_of
from game.play.queries.streaks import running_streak
from game.players.actions.guard import require_present
from game.players.actions.lock import removing_players
from game.players.queries.names import held_names
from game.push.subscriptions import watch_deadlines
from game.ratings.actions.refund import update_listing

GAMES_AT_ONCE = 200
BREATHER_SECONDS = 0.05
"""Between two steps. Longer than SQLite sleeps while it waits for the lock."""


def merge_guest(guest: Player, owner: Player) -> None:
    """Moves a guest's games, entries, events and history to an account's player.

    Of two running streaks the shorter is resigned, the guest's if they are level. Each position
    is thus either still to be played or counted as lost, so merging escapes from neither.
    """
    with removing_players():
        _require_movable(guest, owner)
        guest.logins.all().delete()
        tell_after_commit(PlayerChanged(guest.pk))
        Departure.objects.create(player=guest, heir=owner)
        if guest.is_barred:
            # The ruling moves too, so undoing it frees the account.
            owner.is_barred = True
            owner.save(update_fields=["is_barred"])
            update_listing(owner)
        hand_over_events(guest, owner)
        hand_over_work(guest, owner)
        merge_progress(guest, owner)
        guests, owners = running_streak(guest.pk), running_streak(owner.pk)
        if guests and owners:
            shorter = owner if owners.round < guests.round else guest
            # It may be won just now, and then its next game is the one to resign.
            while game := running_streak(shorter.pk):
                resign_all(Game.objects.filter(pk=game.id), shorter)
        decline_challenges(Game.objects.all(), guest.pk)
        # They would become challenges to oneself.
        decline_challenges(unfinished_games_of(guest.pk), owner.pk)
        _resign_to_owner(guest, owner)
        _move_games(unfinished_games_of(guest.pk), guest, owner)
        _move_games(games_of(guest.pk).filter(mode="event"), guest, owner)
        watch_deadlines(owner)

        held_names(guest.pk).delete()
        guest.entries.update(player=owner, name=owner.name)
        rerank(guest.pk)
        rerank(owner.pk)
        merge_some(guest, owner)


def merge_some(guest: Player, owner: Player) -> None:
    """One step, of which the last removes the guest's row. Call it `removing_players`."""
    # Each time, since the guest's old games can still lead to a rematch, a block or a report.
    _resign_to_owner(guest, owner)
    hand_over_blocks_and_waits(guest, owner)
    guest.reports.update(player=owner)
    guest.notices.update(player=owner)
    Report.objects.filter(reporter=guest).update(reporter=owner)
    if _move_games(games_of(guest.pk)[:GAMES_AT_ONCE], guest, owner) < GAMES_AT_ONCE:
        Departure.objects.filter(player=guest).delete()
        Player.objects.filter(pk=guest.pk).delete()


def _resign_to_owner(guest: Player, owner: Player) -> None:
    resign_all(unfinished_games_of(guest.pk) & unfinished_games_of(owner.pk), guest)


def _move_games(games: QuerySet[Game], guest: Player, owner: Player) -> int:
    """Nobody can hold two seats of a friend game, so there the guest's seat becomes anonymous."""
    rows = list(games.values_list("pk", *PLAYER_FIELDS))
    reseat_by_id([game for game, *seats in rows if owner.pk in seats], guest, None)
    reseat_by_id([game for game, *seats in rows if owner.pk not in seats], guest, owner)
    return len(rows)


def take_own_entries(guest: Player, owner: Player) -> None:
    """Moves only the streaks that were saved under the account's name, with their games.

    The guest lives on, so nothing is left for later: each step moves whole streaks, and after a
    crash the question is still there to be answered for the rest.
    """
    entries = entries_saved_as(guest, owner.name)
    while True:
        sizes = accumulate(entry.streak + 1 for entry in entries)
        count = 1 + sum(1 for _ in takewhile(lambda games: games < GAMES_AT_ONCE, sizes))
        _take_entries(entries[:count], guest, owner)
        if not (entries := entries[count:]):
            return
        time.sleep(BREATHER_SECONDS)


def _take_entries(entries: list[Entry], guest: Player, owner: Player) -> None:
    with removing_players():
        _require_movable(guest, owner)
        games = Game.objects.filter(series__in=[entry.game.series for entry in entries])
        reseat_by_id(list(games.values_list("pk", flat=True)), guest, owner)
        guest.reports.filter(entry__in=entries).update(player=owner)
        taken = guest.entries.filter(pk__in=[entry.pk for entry in entries])
        taken.update(player=owner, name=owner.name)
        rerank(guest.pk)
        rerank(owner.pk)


def _require_movable(guest: Player, owner: Player) -> None:
    for player in (guest, owner):
        require_present(player)
    if owner.is_bot or guest.account_id or guest.is_banned:
        raise Refusal("not_allowed", _("This guest’s games cannot be moved to an account."))
