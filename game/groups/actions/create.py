"""Making a group, from a register or from a one-off class."""

import secrets

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.actions.change import changing, fit_name
from game.groups.actions.pupils import add_pupils, enrol
from game.groups.actions.teachers import add_teacher
from game.models import Group, Player
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import one_at_a_time


def create_group(teacher: Player, typed_name: str, names: list[str], key: str = "") -> Group:
    """Her second request with the same `key` gets the group that the first one made."""
    receipt = key and ascii(key)[:64]
    with one_at_a_time(), on_behalf_of(teacher):
        if key and (
            made := Group.objects.filter(teachers__player=teacher, receipt=receipt).first()
        ):
            return made
        group = _new_group(teacher, fit_name(typed_name), receipt)
        add_pupils(group, names)
        return group


def keep_class(teacher: Player, code: str) -> Group:
    """It becomes the group's first lesson, and its members the pupils.

    Whoever exists for this class alone keeps their games. An account or a browser's own guest has
    a life outside it, so the card with their name starts afresh.
    """
    with one_at_a_time(), on_behalf_of(teacher), changing(code) as event:
        # A guest who left her controls left it with no owner, to whoever has the hosts' link.
        is_heir = event.owner_id is None and event.hosts.filter(player=teacher).exists()
        if event.lesson_id or (event.owner_id != teacher.pk and not is_heir):
            raise Refusal("not_allowed", _("Only whoever started this class can keep it."))
        if event.group is None:
            event.group, event.owner = _new_group(teacher, event.name), teacher
            event.finals.update(group=event.group, owner=teacher)
            members = event.members.filter(is_removed=False).exclude(name="")
            members = members.exclude(player__in=event.hosts.values("player"))
            for member in members.select_related("player").order_by("pk"):
                player = member.player
                enrol(event.group, member.name, player if player and player.is_one_off else None)
        return event.group


def _new_group(teacher: Player, name: str, receipt: str = "") -> Group:
    group = Group.objects.create(name=name, teacher_key=secrets.token_hex(16), receipt=receipt)
    add_teacher(group, teacher)
    return group
