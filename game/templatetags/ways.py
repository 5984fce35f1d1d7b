"""The ways to play, as the masthead lists them."""

from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.players.actor import current_player

register = template.Library()

_WAYS = (
    ("/", _("Streak"), _("beat the AI")),
    ("/lobby", _("Opponent"), _("anyone online")),
    ("/friend", _("Friend"), _("send a link")),
    ("/practice", _("Practice"), _("with hints")),
    ("/pass-and-play", _("One device"), _("take turns")),
    ("/class", _("Class"), _("for teachers")),
    ("/join", pgettext_lazy("a way to play", "Join"), _("with a code")),
    ("/arena", _("Arenas"), _("tournaments")),
)
_HOMEWORK = ("/homework", _("Homework"), _("from your teacher"))
_OUTSIDE_A_CLASS = ("/lobby", "/class", "/arena")


@register.inclusion_tag("ways.html", takes_context=True)
def ways_to_play(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    player = current_player(request) if request else None
    closed = _OUTSIDE_A_CLASS if player and player.is_pupil else ()
    ways = [way for way in _WAYS if way[0] not in closed]
    if player and player.has_card:
        ways.insert(0, _HOMEWORK)
    return {"ways": ways, "path": getattr(request, "path", "")}
