"""Deleting a player. The first step takes all that others see of them; the rest may follow."""

from django.db.models import Q

from game.accounts.queries.guests import is_gone
from game.events.actions.members import leave_events
from game.fame.actions.rank import rerank
from game.groups.actions.delete import leave_a_group
from game.models import (
    Account,
    BlockedName,
    Departure,
    Entry,
    Game,
    Player,
    RatingChange,
    Seek,
    Standing,
)
from game.names.keys import caseless, lookalike
from game.play.actions.reseat import decline_challenges, reseat_by_id, resign_all
from game.play.queries.games import games_of, unfinished_games_of
from game.players.actions.admit import end_logins, end_logins_of
from game.players.actions.lock import removing_players
from game.ratings.actions.rate import apply_waiting
from game.referee.terms import modes_with

ROWS_AT_ONCE = 200


def delete_player(player: Player) -> None:
    """Friend games stay for the others in them, with this player's seat anonymous."""
    with removing_players():
        if is_gone(player.pk):
            return
        player.refresh_from_db()
        if player.account:
            end_logins(player.account)
            if player.is_banned:
                _block_name(player)
        end_logins_of(player)
        player.logins.all().delete()
        Departure.objects.create(player=player)
        # A guest who is still being merged into this player is deleted too.
        Player.objects.filter(departure__heir=player).update(name="")
        Departure.objects.filter(heir=player).update(heir=None)
        delete_some(player)


def _block_name(player: Player) -> None:
    assert player.account and player.banned_until
    for name in {player.name, player.account.username}:
        keys = {"login_key": caseless(name), "look_key": lookalike(name)}
        BlockedName.objects.create(until=player.banned_until, **keys)


def delete_some(player: Player) -> None:
    """One step, of which the last removes the player's row. Call it `removing_players`."""
    # Groups first, or a lesson that another teacher keeps would go with its owner.
    room = 0 if leave_a_group(player) else ROWS_AT_ONCE - leave_events(player, ROWS_AT_ONCE)
    _end_games(player)
    _remove_from_view(player)
    for remove in (_remove_entries, _remove_games, _remove_results):
        if room > 0:
            room -= remove(player, room)
    if player.account_id:
        Player.objects.filter(pk=player.pk).update(account=None)
        Account.objects.filter(pk=player.account_id).delete()
    if room > 0:
        Departure.objects.filter(player=player).delete()
        Player.objects.filter(pk=player.pk).delete()


def _end_games(player: Player) -> None:
    """Nobody waits on a practice game, so those are simply deleted in their turn."""
    awaited = Q(mode__in=modes_with("presence")) | Q(mode__in=modes_with("streak"))
    resign_all(unfinished_games_of(player.pk).filter(awaited), player)
    decline_challenges(Game.objects.all(), player.pk)
    # A result needs both its sides until it is applied.
    apply_waiting()


def _remove_from_view(player: Player) -> None:
    """A seat without a name shows as Anonymous, and a barred player is on no board."""
    Player.objects.filter(pk=player.pk).update(name="", is_barred=True, is_bot=False)
    if Standing.objects.filter(player=player).exists():
        rerank(player.pk)
    player.ratings.all().delete()
    Seek.objects.filter(player=player).delete()


def _remove_entries(player: Player, most: int) -> int:
    found = list(player.entries.values_list("pk", flat=True)[:most])
    Entry.objects.filter(pk__in=found).delete()
    return len(found)


def _remove_games(player: Player, most: int) -> int:
    found = dict(games_of(player.pk).values_list("pk", "mode")[:most])
    shared = modes_with("presence")
    alone = [game for game, mode in found.items() if mode not in shared]
    # After half a merge, the entry of such a game is the heir's.
    Entry.objects.filter(game__in=alone).delete()
    Game.objects.filter(pk__in=alone).delete()
    reseat_by_id([game for game, mode in found.items() if mode in shared], player, None)
    return len(found)


def _remove_results(player: Player, most: int) -> int:
    """The opponents' sides first: while they name the player, a recount replays the player's."""
    changes = RatingChange.objects
    theirs = list(changes.filter(opponent=player).values_list("pk", flat=True)[:most])
    changes.filter(pk__in=theirs).update(opponent=None)
    own = list(changes.filter(player=player).values_list("pk", flat=True)[: most - len(theirs)])
    changes.filter(pk__in=own).delete()
    return len(theirs) + len(own)
