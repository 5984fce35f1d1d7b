"""Finding the event that a request names, and what the asker is to it."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.codes import read_code
from game.events.places import Place
from game.events.queries import Roster, read_roster
from game.events.topics import EVENTS
from game.models import Event, Teacher
from game.players.actor import asker_of, current_player_id


def roster_for(request: HttpRequest, typed_code: str) -> Roster:
    return EVENTS.admit(read_roster(read_code(typed_code)), asker_of(request))


def hosted_roster(request: HttpRequest, typed_code: str) -> Roster:
    roster = roster_for(request, typed_code)
    if current_player_id(request) not in roster.hosts:
        raise Refusal("not_allowed", _("Only the host can do that."))
    return roster


def has_all_rights(request: HttpRequest, event: Event) -> bool:
    """Of a host. The hosts' link runs one lesson, but does not make a teacher of its class."""
    teachers = Teacher.objects.filter(group=event.group_id or 0)
    return not event.group_id or teachers.filter(player=current_player_id(request) or 0).exists()


def deletable_event(request: HttpRequest, typed_code: str) -> Event:
    event = hosted_roster(request, typed_code).event
    if not has_all_rights(request, event):
        raise Refusal("not_allowed", _("Only the teachers of a class can delete its lessons."))
    return event


def own_place(request: HttpRequest, roster: Roster) -> Place:
    if place := roster.place_of(current_player_id(request)):
        return place
    raise Refusal("not_allowed", _("Join first, with the code and your name."))
