"""Finding the group that a request names, for its teachers alone."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.groups.actions.keeping import note_use
from game.models import Group, Pupil
from game.players.actor import current_player_id


def taught_group(request: HttpRequest, number: int) -> Group:
    """A class that does not exist is refused in the same words, so that none can be found."""
    teacher = current_player_id(request) or 0
    group = Group.objects.filter(pk=number, teachers__player=teacher).first()
    if group is None:
        raise Refusal("not_allowed", _("Only the teachers of a class can see it. Log in as one."))
    note_use(group)
    return group


def find_pupil(group: Group, number: int) -> Pupil:
    if pupil := group.pupils.filter(pk=number).select_related("player").first():
        return pupil
    raise Refusal("not_found", _("That pupil is no longer in this class."))
