"""Who teaches a group. Each of its teachers is a host of all its lessons."""

import secrets

from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.events.actions.change import changing
from game.models import Group, Host, Player, Revocation, Teacher
from game.models.group import MOST_GROUPS, MOST_TEACHERS
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import removing_players


def require_may_teach_another(player: Player) -> None:
    if player.teaching.count() >= MOST_GROUPS:
        problem = ngettext(
            "A teacher can have %(most)d class. Delete one that you no longer need.",
            "A teacher can have %(most)d classes. Delete one that you no longer need.",
            MOST_GROUPS,
        )
        raise Refusal("full", problem % {"most": MOST_GROUPS})


def add_teacher(group: Group, player: Player) -> None:
    require_may_teach_another(player)
    group.teachers.create(player=player, language=translation.get_language() or "en")
    for code in group.lessons.order_by("pk").values_list("pk", flat=True):
        with changing(code) as event:
            Host.objects.get_or_create(event=event, player=player)


def invited_to(number: int, key: str) -> Group:
    group = Group.objects.filter(pk=number).first()
    if group is None or not constant_time_compare(key, group.teacher_key):
        problem = _("This link has been used or replaced. Ask the class’s teacher for a new one.")
        raise Refusal("not_found", problem)
    return group


def accept_invitation(player: Player, number: int, key: str) -> None:
    """A link works once, so one that is forwarded or left in a mailbox opens no register."""
    with removing_players(), on_behalf_of(player):
        if Teacher.objects.filter(group=number, player=player).exists():
            return
        group = invited_to(number, key)
        if group.teachers.count() >= MOST_TEACHERS:
            raise Refusal("full", _("This class has as many teachers as it can take."))
        add_teacher(group, player)
        renew_invitation(group)


def renew_invitation(group: Group) -> None:
    Revocation.record("invitation", group)
    group.teacher_key = secrets.token_hex(16)
    group.save(update_fields=["teacher_key"])


def remove_teacher(teacher: Teacher) -> None:
    """She has seen the links that would let her back in, so they all change."""
    group = teacher.group
    Revocation.record("teacher", teacher)
    teacher.delete()
    renew_invitation(group)
    for code in group.lessons.order_by("pk").values_list("pk", flat=True):
        with changing(code) as event:
            # So do the controls of devices that opened a hosts' link, as they may be hers.
            event.hosts.exclude(player__in=group.teachers.values("player")).delete()
            event.host_key = secrets.token_hex(16)
            event.owner = None if event.owner_id == teacher.player_id else event.owner
