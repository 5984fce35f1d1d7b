"""Deleting a player."""

from game.events.actions.members import leave_events
from game.fame.actions.rank import rerank
from game.live.news import PlayerChanged, tell_after_commit
from game.models import BlockedName, Entry, Game, Player
from game.names.keys import caseless, lookalike
from game.play.actions.reseat import reseat, resign_all
from game.play.queries.games import games_of
from game.players.actions.admit import end_logins
from game.players.actions.lock import one_at_a_time
from game.players.queries.logins import refresh
from game.ratings.actions.rate import apply_waiting
from game.referee.terms import modes_with


def delete_player(player: Player) -> None:
    """Friend games stay for the others in them, with this player's seat anonymous."""
    with one_at_a_time():
        if not Player.objects.filter(pk=player.pk).exists():
            return
        refresh(player)
        if player.account:
            end_logins(player.account)
            if player.is_banned:
                _block_name(player)
        player.logins.all().delete()
        leave_events(player)
        resign_all(games_of(player.pk), player)
        # A result needs both its sides until it is applied.
        apply_waiting()
        player.entries.update(is_hidden=True)
        rerank(player.pk)
        Entry.objects.filter(player=player).delete()
        games_of(player.pk).exclude(mode__in=modes_with("presence")).delete()
        reseat(Game.objects.all(), player, None)
        tell_after_commit(PlayerChanged(player.pk))
        (player.account or player).delete()


def _block_name(player: Player) -> None:
    assert player.account and player.banned_until
    for name in {player.name, player.account.username}:
        keys = {"login_key": caseless(name), "look_key": lookalike(name)}
        BlockedName.objects.create(until=player.banned_until, **keys)
