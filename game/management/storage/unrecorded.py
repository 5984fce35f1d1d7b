"""The earlier releases kept no record of revocations, so only what is missing shows one."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q

from game.management.storage.ended_access import EndedAccess, Standing, fingerprints, revocable
from game.models import Account, Player
from game.models.revocation import ACCOUNT_FIELDS


def unrecorded(ended: EndedAccess) -> Iterator[tuple[str, str]]:
    """The kind and fingerprint of each, in the backup that is the default database."""
    if not (standing := ended.standing):
        return
    players = dict(fingerprints("player", Player.objects.all()))
    shared = {players[mark] for mark in standing.marks["player"] & players.keys()}
    if not shared:
        # The backup is another site's.
        return
    accounts = Q(account__isnull=False)
    if parted_at := _parted_at(standing, shared, newest=max(players.values())):
        accounts &= Q(account__date_joined__lte=parted_at)
    gone_only_if_revoked = {
        "player": accounts,
        "login": Q(player__account__isnull=False),
        "token": Q(),
        **{field: ~Q(**{field: void}) for field, void in ACCOUNT_FIELDS.items()},
    }
    # An account that the site lacks was deleted or never there. Neither changed its password.
    absent = {
        number
        for number, joined in Account.objects.values_list("pk", "date_joined")
        if (number, joined) not in ended.accounts
    }
    for kind, only in gone_only_if_revoked.items():
        for mark, key in fingerprints(kind, revocable(kind).filter(only)):
            if mark not in standing.marks[kind] and not (kind in ACCOUNT_FIELDS and key in absent):
                yield kind, mark


def _parted_at(standing: Standing, shared: set[int], newest: int) -> datetime | None:
    """If the site may have gone back to before the backup: the last time known to be in both.

    Such a site has not reached the backup's newest id, or has given one of its ids to another.
    """
    reused = any(number <= newest for number in standing.players - shared)
    if reused or max(standing.players, default=0) < newest:
        return Player.objects.get(pk=max(shared)).created_at
    return None
