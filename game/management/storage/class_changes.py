"""Who teaches and who attends each lasting class now, for a restore to carry over."""

from collections.abc import Iterator
from contextlib import suppress

from game.common.refusal import Refusal
from game.groups.actions.pupils import move_pupil
from game.groups.actions.teachers import add_teacher
from game.management.storage.ended_access import EndedAccess
from game.models import Group, Player, Pupil


def carry_over_classes(ended: EndedAccess) -> Iterator[str]:
    """Call it before anything is deleted again.

    A class that was handed over would otherwise go with its first teacher, and a pupil who was
    moved would go with their old class.
    """
    groups = {(group.pk, group.created_at): group for group in Group.objects.all()}
    for number, made_at, player, joined_at in ended.teachers:
        newcomer = Player.objects.filter(pk=player, created_at=joined_at)
        if (group := groups.get((number, made_at))) and (
            teacher := newcomer.exclude(teaching__group=group).first()
        ):
            with suppress(Refusal):
                add_teacher(group, teacher)
                yield "added teachers"
    for pupil in Pupil.objects.all():
        now = ended.pupils.get((pupil.pk, pupil.created_at))
        if now and (group := groups.get(now.group)) and group.pk != pupil.group_id:
            with suppress(Refusal):
                move_pupil(pupil, group)
                yield "moved pupils"
