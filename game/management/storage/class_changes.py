"""Who teaches and who attends each lasting class now, for a restore to carry over."""

from collections.abc import Container, Iterator
from contextlib import suppress

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse

from game.common.refusal import Refusal
from game.groups.actions.pupils import put_in_group, rename_pupil
from game.groups.actions.teachers import add_teacher, remove_teacher
from game.management.storage.ended_access import EndedAccess, Row, fingerprints
from game.models import Group, Player, Pupil, Teacher


def carry_over_classes(ended: EndedAccess) -> Iterator[str]:
    """Call it before anything is deleted again.

    A class that was handed over would otherwise go with its first teacher, and a pupil who was
    moved would go with their old class.
    """
    groups = {(group.pk, group.created_at): group for group in Group.objects.all()}
    yield from _move_pupils(ended, groups)
    yield from _add_teachers(ended, groups)


def _move_pupils(ended: EndedAccess, groups: dict[Row, Group]) -> Iterator[str]:
    """Adds to `groups` each newer class that a pupil was moved to."""
    pupils = [
        (pupil, now)
        for pupil in Pupil.objects.all()
        if (now := ended.pupils.get((pupil.pk, pupil.created_at)))
    ]
    joined = set()
    for pupil, now in pupils:
        if now.group not in groups and now.group in ended.groups:
            number = None if Group.objects.filter(pk=now.group[0]).exists() else now.group[0]
            groups[now.group] = Group.objects.create(pk=number, **ended.groups[now.group])
            yield "new classes that pupils were moved to"
        if (group := groups.get(now.group)) and group.pk != pupil.group_id:
            # Whoever has their name or their place in the backup has since made way.
            put_in_group(pupil, group)
            joined.add(group.pk)
            yield "moved pupils"
    for pupil, now in pupils:
        if pupil.group_id in joined and pupil.name != now.name:
            with suppress(Refusal):
                rename_pupil(pupil, now.name)


def _add_teachers(ended: EndedAccess, groups: dict[Row, Group]) -> Iterator[str]:
    for number, added_at, language, player, joined_at, *taught in ended.teachers:
        # One who has signed up since may be in the backup as a guest, who cannot log in.
        newcomer = Player.objects.filter(pk=player, created_at=joined_at, account__isnull=False)
        if not (group := groups.get(tuple(taught))) or not (teacher := newcomer.first()):
            continue
        place = group.teachers.filter(player=teacher)
        if earlier := place.first():
            if earlier.created_at == added_at:
                continue
            # She was removed and came back. The links that her removal ended stay ended.
            remove_teacher(earlier)
        with suppress(Refusal):
            add_teacher(group, teacher)
            # The same row as before, so that a later removal is recognised in any backup.
            place.update(created_at=added_at, language=language)
            if not Teacher.objects.filter(pk=number).exists():
                place.update(id=number)
            yield "added teachers"


def must_stay(group: Group, ended: EndedAccess, departed: Container[str]) -> bool:
    """Whether it still stands, or holds a pupil whom nobody deleted."""
    pupils = fingerprints("player", Player.objects.filter(pupil__group=group))
    return (group.pk, group.created_at) in ended.groups or any(
        mark not in departed for mark, _ in pupils
    )


def without_teacher() -> QuerySet[Group]:
    return Group.objects.filter(teachers=None).order_by("pk")


def invitations_to_print() -> Iterator[str]:
    site = settings.PUBLIC_URL or settings.NETWORK_URL or "YOUR-SITE"
    for group in without_teacher():
        link = site + reverse("group-invitation", args=[group.pk, group.teacher_key])
        yield f"Class {group.name} has no teacher. Send its teacher this link: {link}"
