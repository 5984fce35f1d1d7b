"""Finding the task that a request names, and what the asker is to it."""

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.homework.queries.tasks import tasks_for
from game.models import Group, Host, Task
from game.players.actor import current_player_id


def find_taught_task(request: HttpRequest, number: int) -> Task | None:
    player = current_player_id(request) or 0
    groups = Group.objects.filter(teachers__player=player)
    hosted = Host.objects.filter(player=player).values("event")
    taught = Q(group__in=groups) | Q(event__group__in=groups) | Q(event__in=hosted)
    return Task.objects.filter(taught, pk=number).first()


def taught_task(request: HttpRequest, number: int) -> Task:
    return _required(find_taught_task(request, number))


def own_task(request: HttpRequest, number: int) -> Task:
    return _required(tasks_for(current_player_id(request) or 0).filter(pk=number).first())


def _required(task: Task | None) -> Task:
    """Someone else's task is refused in the same words as one that does not exist."""
    if task is None:
        raise Refusal("not_found", _("That task is over, or it is not yours."))
    return task
