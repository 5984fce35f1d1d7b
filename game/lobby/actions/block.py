"""Blocking a player, turning challenges off, and carrying both into an account."""

from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.models import Block, Game, PairingHistory, Player
from game.models.game import HAS_OFFER
from game.play.actions.reseat import change_each, decline_challenges, withdraw_challenges
from game.play.queries.games import games_of
from game.players.actions.guard import on_behalf_of, require_present
from game.referee.match import Match, Seat
from game.referee.offers import decline

MOST_BLOCKS = 1_000


def block(player: Player, other: Seat) -> None:
    if other.player is None or other.player == player.pk:
        raise Refusal("bad_request", _("You can only block another player."))
    if Block.objects.filter(blocker=player).count() >= MOST_BLOCKS:
        message = ngettext(
            "You can block %(most)d player. Unblock someone first.",
            "You can block %(most)d players. Unblock someone first.",
            MOST_BLOCKS,
        )
        raise Refusal("not_allowed", message % {"most": MOST_BLOCKS})
    with on_behalf_of(player):
        require_present(Player(pk=other.player))
        Block.objects.get_or_create(
            blocker=player, blocked_id=other.player, defaults={"name": other.name}
        )
        decline_challenges(games_of(other.player), player.pk)
        withdraw_challenges(player.pk, other.player)
        shared = (games_of(player.pk) & games_of(other.player)).filter(HAS_OFFER, next_id="")
        change_each(shared, partial(_without_offers, player=player.pk))


def _without_offers(match: Match, now: int, *, player: int) -> Match:
    """The first withdraws any offer of the player's own, and the second refuses the others'."""
    return decline(decline(match, now, player=player), now, player=player)


def unblock(player: int, block_id: int) -> None:
    Block.objects.filter(blocker=player, pk=block_id).delete()


def set_takes_challenges(player: Player, *, at_all: bool | None, from_guests: bool | None) -> None:
    """None leaves a switch as it is."""
    with on_behalf_of(player):
        for switch, value in (("takes_challenges", at_all), ("takes_guests", from_guests)):
            if value is not None:
                setattr(player, switch, value)
                Player.objects.filter(pk=player.pk).update(**{switch: value})
        if at_all is False:
            decline_challenges(Game.objects.all(), player.pk)
        elif from_guests is False and not player.is_bot:
            by_guests = Game.objects.filter(player0__account=None, player1__account=None)
            decline_challenges(by_guests, player.pk)


def hand_over_blocks_and_waits(guest: Player, owner: Player) -> None:
    """Before a merge, which must shed neither a block nor a wait. The guest's seek lapses."""
    for side, other_side in (("blocker", "blocked"), ("blocked", "blocker")):
        known = Block.objects.filter(**{side: owner}).values(other_side)
        guests = Block.objects.filter(**{side: guest}).exclude(**{other_side: owner})
        guests.exclude(**{f"{other_side}__in": known}).update(**{side: owner})
    histories = PairingHistory.objects.filter(player__in=[guest, owner])
    if worst := histories.order_by("-no_shows", "-played_at").first():
        worst.player = owner
        worst.save()
