"""Finding the group that a request names, for its teachers alone."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game import limits
from game.common.refusal import Refusal
from game.events.lessons import require_teacher
from game.groups.actions.keeping import note_use
from game.models import Group, Player, Pupil
from game.players.actor import current_player, current_player_id


def taught_group(request: HttpRequest, number: int) -> Group:
    group = require_teacher(number, current_player_id(request))
    note_use(group)
    return group


def acting_teacher(request: HttpRequest) -> Player:
    """The account behind a POST."""
    player = current_player(request)
    if player is None or not player.account_id or player.is_bot:
        raise Refusal("not_allowed", _("Log in to keep a class for longer than one lesson."))
    limits.GROUP_CHANGES_PER_PLAYER.spend(player.pk)
    return player


def find_pupil(group: Group, number: int) -> Pupil:
    if pupil := group.pupils.filter(pk=number).select_related("player").first():
        return pupil
    raise Refusal("not_found", _("That pupil is no longer in this class."))
