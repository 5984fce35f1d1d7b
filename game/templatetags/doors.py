"""The masthead's five doors, and the ways to play that are behind the first."""

from typing import Any, NamedTuple

from django import template
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.players.actor import current_player

register = template.Library()


class Link(NamedTuple):
    url: str
    icon: str
    name: Promise | str
    hint: Promise | str = ""


_STREAK = Link("/", "robot", _("Beat the AI"), _("Build a streak of wins"))
_FRIEND = Link("/friend", "link", _("Challenge a friend"), _("Send them a link"))
_LOBBY = Link("/lobby", "globe", _("Find an opponent"), _("Play whoever is online"))
_PRACTICE = Link("/practice", "bulb", _("Practice"))
_ONE_DEVICE = Link("/pass-and-play", "device", _("One device"))
_TOURNAMENTS = Link("/arena", "bracket", _("Tournaments"))
_MORE_GAMES = Link("/more-games", "shapes", _("More games"))

_DAILY = Link("/learn/daily", "calendar", pgettext_lazy("in the masthead: one short word", "Daily"))
_LEARN = Link("/learn", "book", _("Learn"))
_TEACH = Link("/class", "easel", pgettext_lazy("in the masthead: one short word", "Teach"))
_HOMEWORK = Link("/homework", "easel", pgettext_lazy("in the masthead: one short word", "Homework"))
_FAME = Link("/hall-of-fame", "cup", _("Hall of Fame"))

_DOOR_BY_PATH = {
    "/learn/daily": _DAILY,
    "/learn/teachers": _TEACH,
    "/learn/sheets": _TEACH,
    "/learn/investigation": _TEACH,
    "/learn": _LEARN,
    "/class": _TEACH,
    "/homework": _HOMEWORK,
    "/hall-of-fame": _FAME,
}
"""The first of these that a page's path starts with says which door it is behind."""


@register.simple_tag(takes_context=True)
def read_doors(context: template.Context) -> dict[str, Any]:
    """Beside a name or an alert, a phone moves `spare` doors to the menu, then the `kept` one."""
    request = context.get("request")
    path = getattr(request, "path", "")
    player = current_player(request) if request else None
    ways, others = [_STREAK, _FRIEND, _LOBBY], [_PRACTICE, _ONE_DEVICE, _TOURNAMENTS, _MORE_GAMES]
    doors, kept = [_DAILY, _LEARN, _TEACH, _FAME], _TEACH
    if player and player.is_pupil:
        ways.remove(_LOBBY)
        others.remove(_TOURNAMENTS)
        doors[2:3] = [_HOMEWORK] if player.has_card else []
        kept = _HOMEWORK if player.has_card else _LEARN
    return {
        "shortcut": _FRIEND,
        "ways": ways,
        "others": others,
        "row": [(door, {kept.url: "kept", _FAME.url: ""}.get(door.url, "spare")) for door in doors],
        "is_playing": path.startswith("/explore") or path in [way.url for way in ways + others],
        "current": next((door for at, door in _DOOR_BY_PATH.items() if path.startswith(at)), None),
    }
