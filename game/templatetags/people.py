"""Small drawings for the Hall of Fame and profiles, and what moderators have to say."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.groups.queries import warned_about
from game.models import Notice
from game.players.queries.logins import ban_message
from game.templatetags.diagrams import diagram

register = template.Library()

_GATE = 5
_GATE_WIDTH = 32
_MOST_LABELLED = 15


@register.simple_tag
@lru_cache(maxsize=256)
def tally(count: int, most: int = 25) -> SafeString:
    """Tally marks in gates of five, each a little off true as if drawn by hand."""
    uprights, bars, width = [], [], 0
    for mark in range(min(count, most)):
        gate, upright = divmod(mark, _GATE)
        left, wobble = gate * _GATE_WIDTH, (mark * 7 + count) % 3 - 1
        if upright < _GATE - 1:
            uprights.append(f"M{left + 5 + upright * 6} {3 + wobble / 2}l{wobble * 0.7} 16")
            width = left + 10 + upright * 6
        else:
            bars.append(f"M{left + 1} {16 + wobble}l26 -10")
    if count > most:
        uprights.append(f"M{width + 5} 18h.1m5 0h.1m5 0h.1")
        width += 18
    markup = (
        '<svg class="tally" viewBox="0 0 {0} 22" width="{0}" height="22" aria-hidden="true">'
        '<path d="{1}"/><path class="bar" d="{2}"/></svg>'
    )
    return format_html(markup, width, "".join(uprights), "".join(bars))


@register.simple_tag
@lru_cache(maxsize=1024)
def final_board(moves: str) -> SafeString:
    """A six-dot game's stored moves. A page has dozens, and nearly all readers see the same."""
    return render_to_string("diagram.svg", diagram(moves))


@register.inclusion_tag("people/chart.html")
def streak_chart(streaks: list[tuple[int, datetime]]) -> dict[str, Any]:
    """A stem for each streak, oldest first. In percentages, so that text keeps its size."""
    best = max(wins for wins, _ in streaks)
    step = 100 / len(streaks)
    return {
        "first": streaks[0][1],
        "last": streaks[-1][1],
        "lengths": ", ".join(str(wins) for wins, _ in streaks),
        "stems": [
            {
                "wins": wins,
                "when": when,
                "x": f"{step * (index + 0.5):.1f}%",
                "y": f"{94 - 74 * wins / max(1, best):.1f}%",
                "is_best": wins == best > 0,
                "is_labelled": wins == best or len(streaks) <= _MOST_LABELLED,
            }
            for index, (wins, when) in enumerate(streaks)
        ],
    }


@register.inclusion_tag("people/notice_list.html", takes_context=True)
def notices(context: template.Context) -> dict[str, Any]:
    """A ban for as long as it lasts, this request's messages, and rulings until they are read."""
    player = context["me"]() if "me" in context else None
    unread = player.notices.filter(is_unread=True) if player else Notice.objects.none()
    ban = ban_message(player) if player and player.is_banned else None
    return {
        "ban": ban,
        "unused_groups": list(warned_about(player.pk)) if player and player.account_id else [],
        "notices": list((unread.exclude(ruling__kind="ban") if ban else unread).order_by("pk")),
        **{
            name: context.get(name) for name in ("messages", "request", "csrf_token", "site_notice")
        },
    }
