"""Which items of the waiting list are worth a notice, and in what words."""

from datetime import timedelta
from typing import Literal, NamedTuple

from django.conf import settings
from django.templatetags.static import static
from django.utils import timezone, translation
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from game.common.wording import isolated, listed
from game.play.own_state import ItemState, Sender, item_state
from game.play.queries.waiting import Item
from game.play.round_names import round_name
from game.referee.clocks import deadline
from game.referee.terms import DAY_MS, Terms

LAST_CALL_MS = DAY_MS // 2
"""Before a deadline, or a quarter of the time for a turn if that is less."""

_KEPT_FOR_MS = {"live": 600_000, "slow": 14 * DAY_MS}
"""By a push service, for a device that is off."""

Reason = Literal["turn", "takeback", "challenge", "round", "decider", "deadline"]


class News(NamedTuple):
    reason: Reason
    key: str
    """News with the same key is told once."""
    until: int
    """When to look at the game again, even if nobody touches it."""
    deadline: int | None
    """The player's own."""
    is_urgent: bool
    keep_seconds: int


def news_in(item: Item, player: int, now: int) -> News | None:
    kind, match = item
    days, is_to_move = match.terms.days, match.turn in match.seats_of(player)
    reason: Reason
    if kind in ("takeback", "challenge", "round", "decider"):
        reason = kind
    elif days and is_to_move:
        reason = "turn"
    else:
        return None
    until, own_deadline = now + DAY_MS, deadline(match) if days and is_to_move else None
    if days and own_deadline:
        last_call = own_deadline - min(LAST_CALL_MS, days * DAY_MS // 4)
        if now < last_call:
            until = last_call
        elif reason != "takeback":
            reason = "deadline"
    keep_ms = own_deadline - now if own_deadline else _KEPT_FOR_MS["slow" if days else "live"]
    key = f"{reason}.{match.position.ply}.{match.rewound_at}"
    is_urgent = reason == "deadline" or not days
    return News(reason, key, until, own_deadline, is_urgent, max(1, keep_ms // 1000))


def _name(other: Sender) -> str:
    name = isolated(_("Anonymous") if other["name"] == "Anonymous" else other["name"])
    return _("%(name)s (guest)") % {"name": name} if other["guest"] else name


def _title(reason: Reason, state: ItemState, terms: Terms) -> str:
    # A locked screen shows it to anyone, and a pupil's name stays in their class.
    if state["private"]:
        return _("A game is waiting for you")
    if not state["others"]:
        return _("Your turn against the AI")
    rated, casual = _("Rated challenge from %(name)s"), _("%(name)s challenges you")
    sentence = {
        "turn": _("Your turn against %(name)s"),
        "deadline": _("Your time is running out against %(name)s"),
        "takeback": _("%(name)s asks to take back their last turn."),
        "challenge": rated if state["rated"] else casual,
        "round": _("%(round)s: you play %(name)s"),
        "decider": _("Choose who starts the deciding game against %(name)s"),
    }[reason]
    return sentence % {"name": listed(map(_name, state["others"])), "round": round_name(terms)}


def _body(news: News, now: int) -> str:
    if news.deadline is None:
        return str(settings.SITE_NAME)
    # Rounded up, so that three days do not begin as two days and 23 hours.
    ends_at = timezone.now() + timedelta(milliseconds=news.deadline - now, minutes=1)
    return _("Time left to move: %(left)s") % {"left": timeuntil(ends_at)}


def message_for(news: News, item: Item, player: int, language: str, now: int) -> dict[str, str]:
    """As `worker/push.js` reads it. Notices with one tag replace each other."""
    state = item_state(item, player)
    with translation.override(language):
        return {
            "title": _title(news.reason, state, item.match.terms),
            "body": _body(news, now),
            "url": state["url"],
            "tag": state["game"],
            "key": state["key"] + (".deadline" if news.reason == "deadline" else ""),
            "icon": static("img/icon-192.png"),
            "lang": language,
            "dir": "rtl" if translation.get_language_bidi() else "ltr",
        }
