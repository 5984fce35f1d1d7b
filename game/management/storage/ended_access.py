"""Reads which access has ended, from the data that a restore replaces, whatever its version."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import OperationalError, ProgrammingError, connection, transaction
from django.db.models import QuerySet

from game.models import (
    Account,
    Block,
    BlockedName,
    Event,
    Group,
    Heartbeat,
    Login,
    Member,
    Notice,
    Player,
    Pupil,
    PushSubscription,
    Revocation,
    Task,
    Teacher,
    Token,
)
from game.models.revocation import ACCOUNT_FIELDS, IDENTIFIED_BY, fingerprint
from game.moderation.actions.moderate import SANCTIONS

RULING_FIELDS = (
    *("made_at", "kind", "reason", "details"),
    *("moderator_number", "moderator_name", "player_number", "player_name"),
)

Row = tuple[Any, ...]


class PupilNow(NamedTuple):
    card: str
    name: str
    group: Row
    """Its id and when it was made."""


class Standing(NamedTuple):
    marks: dict[str, set[str]]
    """The fingerprints of all that remains. By kind, as an account's flags can share one."""
    players: set[int]
    """The ids of those who came under the earlier release."""


class EndedAccess(NamedTuple):
    revocations: set[Row]
    """Kind, fingerprint, heir and time."""
    accounts: dict[Row, dict[str, Any]]
    """What gives access to each now, by its id and the time of signing up."""
    sanctions: list[Row]
    blocked_names: list[Row]
    blocks: list[Row]
    removed_members: list[Row]
    groups: dict[Row, dict[str, Any]]
    """Enough to make each again, by its id and when it was made."""
    teachers: list[Row]
    pupils: dict[Row, PupilNow]
    """By their id and when they were added."""
    standing: Standing | None
    """Only if the backup is from an earlier release, which served this data for longer."""


def revocable(kind: str) -> QuerySet[Any]:
    tables: dict[str, Any] = {
        **{"player": Player, "event": Event, "token": Token, "login": Login, "task": Task},
        **{"group": Group, "invitation": Group, "teacher": Teacher, "card": Pupil},
        "subscription": PushSubscription,
    }
    rows: QuerySet[Any] = tables.get(kind, Account).objects.all()
    return rows


def fingerprints(kind: str, rows: QuerySet[Any]) -> Iterator[tuple[str, Any]]:
    """With each row's key."""
    for key, *values in read_if_stored(rows, "pk", *IDENTIFIED_BY[kind]):
        yield fingerprint(*values), key


def stored_revocations() -> set[Row]:
    rows = Revocation.objects.exclude(kind=Revocation.START)
    return set(read_if_stored(rows, "kind", "fingerprint", "heir", "made_at"))


def keeps_record() -> bool:
    return Revocation._meta.db_table in connection.introspection.table_names()


def record_start() -> datetime | None:
    """The last time at which something can have been revoked and left no record."""
    if keeps_record():
        starts = read_if_stored(Revocation.objects.filter(kind=Revocation.START), "made_at")
        return starts[0][0] if starts else None
    beats = read_if_stored(Heartbeat.objects.all(), "wall_time")
    return datetime.fromtimestamp(beats[0][0] / 1000, UTC) if beats else None


def read_ended_access(backups_start: datetime | None) -> EndedAccess:
    own_start, standing = record_start(), None
    if backups_start and own_start and backups_start < own_start:
        earlier = Player.objects.filter(created_at__lte=own_start)
        standing = Standing(
            {kind: set(dict(fingerprints(kind, revocable(kind)))) for kind in IDENTIFIED_BY},
            {number for (number,) in read_if_stored(earlier, "pk")},
        )
    sanctions = Notice.objects.filter(ruling__kind__in=(*SANCTIONS, "undo")).order_by("ruling")
    return EndedAccess(
        revocations=stored_revocations(),
        accounts=_accounts(),
        sanctions=read_if_stored(
            sanctions,
            *("player", "player__created_at", "ruling__undoes__made_at"),
            *(f"ruling__{field}" for field in RULING_FIELDS),
        ),
        blocked_names=read_if_stored(BlockedName.objects.all(), "login_key", "look_key", "until"),
        blocks=read_if_stored(
            Block.objects.all(),
            *("blocker", "blocker__created_at", "blocked", "blocked__created_at", "name"),
        ),
        removed_members=read_if_stored(
            Member.objects.filter(is_removed=True), "pk", "event__created_at"
        ),
        groups={
            (number, made_at): {"created_at": made_at, "name": name, "teacher_key": key}
            for number, made_at, name, key in read_if_stored(
                Group.objects.all(), "pk", "created_at", "name", "teacher_key"
            )
        },
        teachers=read_if_stored(
            Teacher.objects.order_by("pk"),
            *("pk", "created_at", "language"),
            *("player", "player__created_at", "group", "group__created_at"),
        ),
        pupils={
            (number, added_at): PupilNow(card, name, tuple(group))
            for number, added_at, card, name, *group in read_if_stored(
                Pupil.objects.all(),
                *("pk", "created_at", "card", "name", "group", "group__created_at"),
            )
        },
        standing=standing,
    )


def _accounts() -> dict[Row, dict[str, Any]]:
    # Asked apart, because the releases that lack the column trusted every address.
    unconfirmed = set(read_if_stored(Account.objects.filter(is_email_confirmed=False), "pk"))
    return {
        (number, joined): {
            **dict(zip(ACCOUNT_FIELDS, values, strict=True)),
            "is_email_confirmed": (number,) not in unconfirmed,
        }
        for number, joined, *values in read_if_stored(
            Account.objects.all(), "pk", "date_joined", *ACCOUNT_FIELDS
        )
    }


def read_if_stored(rows: QuerySet[Any], *columns: str) -> list[Row]:
    """Nothing, if the data's version lacks the table or a column."""
    try:
        if not connection.in_atomic_block:
            # On SQLite a transaction would wait for the lock that the restore itself holds.
            return list(rows.values_list(*columns))
        with transaction.atomic():
            return list(rows.values_list(*columns))
    except (OperationalError, ProgrammingError) as failure:
        if isinstance(failure, ProgrammingError) or str(failure).startswith("no such"):
            return []
        raise
