"""Ends again, in a restored backup, the access that has ended since. It is safe to repeat."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from game.accounts.actions.delete import delete_player
from game.accounts.actions.merge import merge_guest
from game.accounts.runner import take_step
from game.common.refusal import Refusal
from game.events.actions import members
from game.events.actions.change import changing
from game.events.actions.create import delete_event
from game.groups.actions.delete import delete_group
from game.groups.actions.pupils import replace_card
from game.groups.actions.teachers import remove_teacher, renew_invitation
from game.homework.actions.tasks import delete_task
from game.management.storage.class_changes import carry_over_classes, must_stay, without_teacher
from game.management.storage.ended_access import (
    RULING_FIELDS,
    EndedAccess,
    Row,
    fingerprints,
    revocable,
    stored_revocations,
)
from game.management.storage.unrecorded import unrecorded
from game.models import Account, Block, BlockedName, Member, Player, Revocation, Ruling
from game.models.revocation import ACCOUNT_FIELDS, IDENTIFIED_BY
from game.moderation.actions.moderate import reinstate

_NAMES = {
    "group": "deleted classes with cards",
    "teacher": "removed teachers",
    "invitation": "used or replaced links for teachers",
    "card": "replaced cards",
    "task": "deleted homework",
    "event": "deleted classes and arenas",
    "token": "revoked tokens",
    "subscription": "ended notifications",
    "login": "ended logins",
    "password": "changed passwords",
    "email": "changed email addresses",
    "is_active": "closed accounts",
    "is_staff": "dismissed moderators",
    "is_superuser": "dismissed superusers",
}


def carry_over(ended: EndedAccess) -> Counter[str]:
    """Works on the default database, and counts what it changed."""
    with transaction.atomic():
        news = ended.revocations - stored_revocations()
        # Stored like the rest, since the data that shows them is about to be replaced.
        inferred = set(unrecorded(ended)) - {row[:2] for row in news}
        news |= {(kind, mark, "", timezone.now()) for kind, mark in inferred}
        Revocation.objects.bulk_create(
            Revocation(kind=kind, fingerprint=mark, heir=heir, made_at=made_at)
            for kind, mark, heir, made_at in news
        )
        heirs = {kind: dict[str, str]() for kind in IDENTIFIED_BY}
        for kind, mark, heir, _made_at in news:
            heirs.get(kind, {})[mark] = heir
        done = Counter(_sanctions(ended.sanctions))
        done.update(_exclusions(ended))
        done.update(carry_over_classes(ended))
        for kind, name in _NAMES.items():
            for row in _matching(kind, heirs[kind]):
                if kind == "group" and must_stay(row, ended, heirs["player"]):
                    continue
                _revoke(kind, row, ended)
                done[name] += 1
        done.update(_departures(heirs["player"], ended))
        for group in without_teacher():
            renew_invitation(group)
    return done


def _matching(kind: str, marks: dict[str, str]) -> list[Any]:
    rows = revocable(kind)
    keys = [key for mark, key in fingerprints(kind, rows) if mark in marks] if marks else []
    return list(rows.in_bulk(keys).values())


def _revoke(kind: str, row: Any, ended: EndedAccess) -> None:
    if kind == "event":
        delete_event(row.pk)
    elif kind == "group":
        delete_group(row)
    elif kind == "teacher":
        remove_teacher(row)
    elif kind == "invitation":
        renew_invitation(row)
    elif kind == "card":
        # The card that the pupil holds now goes on working.
        held = ended.pupils.get((row.pk, row.created_at))
        replace_card(row, held.card if held else "")
    elif kind == "task":
        delete_task(row)
    elif kind in ("token", "subscription"):
        row.delete()
    elif kind == "login":
        row.end()
    else:
        now = ended.accounts.get((row.pk, row.date_joined), ACCOUNT_FIELDS)
        changes = {kind: now[kind]}
        if kind == "email":
            changes["is_email_confirmed"] = now.get("is_email_confirmed", False)
        # Saving it would also end the logins made since, which a later backup may hold.
        Account.objects.filter(pk=row.pk).update(**changes)


def _departures(heirs: dict[str, str], ended: EndedAccess) -> list[str]:
    """A guest whose account is newer than the backup stays a guest, and so loses nothing."""
    players = dict(fingerprints("player", Player.objects.filter(departure=None))) if heirs else {}
    done = []
    for mark in heirs.keys() & players.keys():
        heir = heirs[mark]
        if not heir or heir in heirs:
            player = Player.objects.get(pk=players[mark])
            for teacher in player.teaching.select_related("group"):
                # Or it would go with its last teacher.
                if must_stay(teacher.group, ended, heirs):
                    remove_teacher(teacher)
            delete_player(player)
            done.append("deleted players")
        elif heir in players:
            with suppress(Refusal):
                merge_guest(*(Player.objects.get(pk=players[each]) for each in (mark, heir)))
                done.append("guests merged into accounts")
    while done and take_step():
        pass
    return done


def _player(number: int, created_at: Any) -> Player | None:
    return Player.objects.filter(pk=number, created_at=created_at).first()


def _sanctions(sanctions: list[Row]) -> Iterator[str]:
    """A ruling is known by its time, since its id may be another's in the backup."""
    stored = dict(Ruling.objects.values_list("made_at", "pk"))
    for number, created_at, undoes_at, *values in sanctions:
        ruling = Ruling(**dict(zip(RULING_FIELDS, values, strict=True)))
        if ruling.made_at in stored or not (player := _player(number, created_at)):
            continue
        if undoes_at:
            ruling.undoes = Ruling.objects.filter(pk=stored.get(undoes_at, 0), undoing=None).first()
            if ruling.undoes is None:
                continue
        reinstate(ruling, player)
        stored[ruling.made_at] = ruling.pk
        yield "bans and other rulings"


def _exclusions(ended: EndedAccess) -> Iterator[str]:
    for login_key, look_key, until in ended.blocked_names:
        name = {"login_key": login_key, "look_key": look_key, "until": until}
        if until > timezone.now() and not BlockedName.objects.filter(**name).exists():
            BlockedName.objects.create(**name)
            yield "banned names"
    stored = set(Block.objects.values_list("blocker", "blocked"))
    for one, ones_time, other, others_time, shown in ended.blocks:
        if (one, other) not in stored and _player(one, ones_time) and _player(other, others_time):
            Block.objects.create(blocker_id=one, blocked_id=other, name=shown)
            yield "blocks"
    for number, made_at in ended.removed_members:
        for member in Member.objects.filter(pk=number, event__created_at=made_at, is_removed=False):
            with changing(member.event_id) as event:
                members.remove(event, member)
            yield "removed members"
