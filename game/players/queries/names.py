"""Whether a name is free, and whether it must wait for a moderator."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.models import Account, BlockedName, Entry, Report, Ruling
from game.names.keys import caseless, login_keys, lookalike, loose_lookalike
from game.names.offensive import looks_offensive
from game.sim.house_bots import HOUSE_BOTS


def find_account(name: str) -> Account | None:
    if "\0" in name:
        return None
    keys = login_keys(name)
    found = Account.objects.filter(login_key__in=keys)
    return min(found, key=lambda account: keys.index(account.login_key), default=None)


def is_taken(name: str, *, other_than: int | None = None) -> bool:
    is_house_bots = any(lookalike(name) == lookalike(bot.name) for bot in HOUSE_BOTS.values())
    if is_house_bots and not Account.objects.filter(pk=other_than or 0, username=name).exists():
        return True
    alike = Q(login_key=caseless(name)) | Q(look_key=lookalike(name))
    if other_than and Account.objects.filter(pk=other_than, username=name).exists():
        # Its own login, even if another account's differs only in a Turkish letter.
        alike = Q(look_key=lookalike(name))
    accounts = Account.objects.filter(alike).exclude(pk=other_than or 0)
    return accounts.exists() or BlockedName.objects.filter(alike, until__gt=timezone.now()).exists()


def require_free(name: str, *, other_than: int | None = None) -> None:
    if is_taken(name, other_than=other_than):
        message = _("An account already has that name, or one that looks like it. Try another.")
        raise Refusal("bad_name", message)


def rulings_in_force(player: int) -> QuerySet[Ruling]:
    return Ruling.objects.filter(notices__player=player, undoing=None)


def must_be_held(player: int, name: str) -> bool:
    """A moderator's latest word on this player's use of the name beats the filter's."""
    rulings = rulings_in_force(player)
    key = loose_lookalike(name)
    for ruling in rulings.filter(kind__in=("approve", "reject", "replace")).order_by("-pk"):
        if ruling.kind == "approve":
            if ruling.details["new"] == name:
                return False
        elif loose_lookalike(ruling.details["old"]) == key:
            return True
    return looks_offensive(name)


def held_names(player: int) -> QuerySet[Report]:
    return Report.objects.filter(player=player, kind=Report.Kind.HELD, closed_by=None)


def has_stand_in_name(entry: Entry) -> bool:
    """Whether the name typed for it, or the one that its account signed up with, is held."""
    as_typed = Q(entry=entry) | Q(entry=None, name=F("player__account__username"))
    return held_names(entry.player_id).filter(as_typed).exists()
