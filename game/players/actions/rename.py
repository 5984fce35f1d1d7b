"""Changing the name under which a player is shown."""

import secrets
from collections.abc import Callable

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.live.news import PlayerChanged, tell_after_commit
from game.models import Account, Entry, Player, Report
from game.names.keys import lookalike
from game.names.rules import clean_name
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import one_at_a_time
from game.players.guest_names import friendly_name
from game.players.queries.names import held_names, is_taken, must_be_held, require_free

after_rename: list[Callable[[Player], None]] = []
"""Run in the transaction that changes a shown name. `game.wiring` lists them."""


def rename(player: Player, typed: str) -> bool:
    """The player's own choice. Says whether it is held, in which case nothing changes yet."""
    name = clean_name(typed)
    if player.is_pupil:
        raise Refusal("not_allowed", _("Only your teacher can change your name."))
    with one_at_a_time(), on_behalf_of(player):
        if player.account_id:
            require_free(name, other_than=player.account_id)
        held_names(player.pk).filter(entry=None).delete()
        if must_be_held(player.pk, name):
            hold_name(player, name)
            return True
        adopt_name(player, name)
        return False


def hold_name(player: Player, name: str, entry: Entry | None = None) -> None:
    Report.objects.create(player=player, kind=Report.Kind.HELD, name=name, entry=entry)


def adopt_name(player: Player, name: str) -> None:
    """Shows the name, and makes it the one that an account logs in with."""
    show_name(player, name)
    if player.account_id:
        account = Account.objects.get(pk=player.account_id)
        account.username = name
        account.save(update_fields=["username", "login_key"])


def show_name(player: Player, name: str) -> None:
    player.name, player.has_chosen_name = name, True
    player.save(update_fields=["name", "has_chosen_name"])
    if player.account_id:
        require_free(name, other_than=player.account_id)
        Account.objects.filter(pk=player.account_id).update(look_key=lookalike(name))
    for step in after_rename:
        step(player)
    tell_after_commit(PlayerChanged(player.pk))


def stand_in_name() -> str:
    """A harmless name that no account has."""
    name = friendly_name()
    while is_taken(name):
        name = f"{friendly_name()} {secrets.randbelow(10_000)}"
    return name
