"""Giving a player an account."""

from game.models import Account, Player
from game.names.keys import lookalike
from game.players.actions.lock import one_at_a_time
from game.players.actions.rename import hold_name, show_name, stand_in_name
from game.players.queries.names import held_names, must_be_held, require_free


def sign_up(account: Account, guest: Player | None) -> Player:
    """Stores the new account. A guest becomes its player, and so keeps all they have."""
    name = account.username
    with one_at_a_time():
        require_free(name)
        guests = Player.objects.filter(account=None, departure=None)
        player = guests.filter(pk=guest.pk).first() if guest else None
        player = player or Player.objects.create()
        # The guest's cookie may have been planted or copied, so it must not open the account.
        player.logins.all().delete()
        held_names(player.pk).delete()
        shown = name
        if must_be_held(player.pk, name):
            hold_name(player, name)
            shown = stand_in_name()
        account.look_key = lookalike(shown)
        account.save()
        player.account = account
        player.save(update_fields=["account"])
        show_name(player, shown)
    return player
