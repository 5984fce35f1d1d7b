"""Who may reach whom. Challenges, offers, phrases, pairing and the lobby's counts all ask here."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.common.wording import isolated
from game.live.news import Gesture
from game.models import Block, Player


def kept_apart(players: Iterable[int]) -> set[tuple[int, int]]:
    """The pairs, each in both orders, of one of `players` and someone whom they may not reach.

    `players` may be a query. A block keeps the two apart whichever of them made it.
    """
    blocks = Block.objects.filter(Q(blocker__in=players) | Q(blocked__in=players))
    pairs = blocks.values_list("blocker", "blocked")
    return {pair for one, other in pairs for pair in ((one, other), (other, one))}


def out_of_reach(player: int) -> set[int]:
    return {other for one, other in kept_apart([player]) if one == player}


def within_reach(phrase: Gesture, sender: int) -> Gesture:
    return phrase._replace(hidden_from=sorted(out_of_reach(sender)))


def require_may_challenge(sender: Player, receiver: Player) -> None:
    """A block reads as if challenges were off, so that nobody learns that they are blocked."""
    is_open = receiver.takes_challenges and not receiver.is_banned
    if receiver.pk == sender.pk:
        raise Refusal("bad_request", _("You cannot challenge yourself."))
    if is_open and not (sender.account_id or receiver.takes_guests or receiver.is_bot):
        message = _("%(name)s takes no challenges from guests. Log in, or send them a link.")
    elif not is_open or receiver.pk in out_of_reach(sender.pk):
        message = _("%(name)s is not taking challenges.")
    else:
        return
    raise Refusal("not_allowed", message % {"name": isolated(receiver.name)})
