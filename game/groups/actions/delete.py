"""Deleting a group, and what becomes of groups when a player is deleted."""

from game.events.actions.create import delete_event
from game.groups.actions.pupils import remove_pupil
from game.groups.actions.teachers import remove_teacher
from game.models import Group, Player, Pupil, Revocation


def delete_group(group: Group) -> None:
    """With its lessons, its homework and its pupils. Call it `removing_players`."""
    Revocation.record("group", group)
    for code in group.lessons.order_by("pk").values_list("pk", flat=True):
        delete_event(code)
    for pupil in group.pupils.all():
        remove_pupil(pupil)
    group.delete()


def leave_a_group(player: Player) -> bool:
    """A class stays with its other teachers, and goes with its last. Says whether any is left.

    One at a time, since moves wait meanwhile.
    """
    Pupil.objects.filter(player=player).delete()
    for teacher in player.teaching.select_related("group")[:1]:
        if teacher.group.teachers.count() > 1:
            remove_teacher(teacher)
        else:
            delete_group(teacher.group)
    return player.teaching.exists()
