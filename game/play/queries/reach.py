"""Who may reach whom. Challenges, offers, phrases, pairing and the lobby's counts all ask here."""

from collections.abc import Collection, Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.common.wording import isolated
from game.live.news import Gesture
from game.models import Block, Host, Member, Player, Pupil, Teacher
from game.play.queries.games import may_see_event_game
from game.players.queries.logins import require_no_pupil
from game.referee.match import Match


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


def is_in_class_of(pupils: Collection[int], player: int | None) -> bool:
    """Whether the player is one of the pupils, or a classmate or a teacher of one of them."""
    if player is None or player in pupils:
        return player is not None
    groups = Pupil.objects.filter(player__in=pupils).values("group")
    without_cards = Member.objects.filter(player__is_pupil=True, player__pupil=None)
    events = without_cards.filter(player__in=pupils).values("event")
    return (
        Pupil.objects.filter(group__in=groups, player=player).exists()
        or Teacher.objects.filter(group__in=groups, player=player).exists()
        or Member.objects.filter(event__in=events, player=player, is_removed=False).exists()
        or Host.objects.filter(event__in=events, player=player).exists()
    )


def may_see(match: Match, player: int | None) -> bool:
    if not match.terms.private:
        return True
    if match.terms.event:
        return may_see_event_game(match, player)
    return is_in_class_of(match.players, player)


def require_may_challenge(sender: Player, receiver: Player) -> None:
    """A block reads as if challenges were off, so that nobody learns that they are blocked."""
    require_no_pupil(sender)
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
