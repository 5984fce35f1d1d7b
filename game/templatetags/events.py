"""Words for an event, and what keeps a member in touch with it on every other page."""

from typing import Any

from django import template

from game.common.wording import in_halves, isolated
from game.events.codes import read_code
from game.events.formats import format_of
from game.events.lessons import is_fresh, lesson_for_card
from game.models import Event
from game.players.actions.sit import own_sitting
from game.players.actor import current_player

register = template.Library()
register.filter(in_halves)


@register.filter
def format_label(event: Event) -> str:
    return str(format_of(event).label)


@register.filter
def clock_text(event: Event) -> str:
    """Minutes + seconds a turn."""
    return isolated(f"{round((event.clock_seconds or 0) / 60, 2):g} + {event.clock_increment}")


@register.inclusion_tag("events/bar.html", takes_context=True)
def event_bar(context: template.Context) -> dict[str, Any]:
    """The member's page sets the cookie, so that nobody else's pages cost a query or a socket.

    A pupil's lesson is in their sitting instead, and so leaves the device with them. A card
    holder who is in none is shown the way to the one that is open.
    """
    request, match = context.get("request"), context.get("match")
    if request is None:
        return {}
    own_event = match.terms.event if match else None
    route = request.resolver_match.url_name if request.resolver_match else ""
    # These pages follow the event by themselves.
    if route in ("event", "wall") or (own_event and route == "game"):
        return {}
    # At these the next person is arriving, and must not be taken into the last one's game.
    if route in ("join", "card", "account_login", "account_signup", "become-host", "leave"):
        return {}
    player = current_player(request)
    if own_event or not (player and player.is_pupil):
        return {"code": own_event or read_code(request.COOKIES.get("event", ""))}
    own = Event.objects.filter(sittings__in=own_sitting(request)).exclude(status="ended").first()
    may_join = player.has_card and not (own and is_fresh(own))
    return {"code": own and own.code, "lesson": may_join and lesson_for_card(player.pk)}
