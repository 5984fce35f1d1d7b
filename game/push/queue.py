"""The steps of one try at a notice: claim it, decide what to say, and store how that went."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Coalesce

from game.live.jobs import wake_jobs
from game.live.presence import is_looking
from game.models import PushKey, PushNotice, PushSubscription
from game.models.attendance import OWN_PAGES
from game.play.queries.waiting import read_waiting
from game.push.addresses import allowed_origin
from game.push.delivery import Letter, Outcome
from game.push.news import News, message_for, news_in
from game.push.subscriptions import holder_of

LOOK_AGAIN_MS = 60_000
"""For a player who seems to be looking. By then a socket on a dead line has been closed."""
FIRST_WAIT_MS = 5_000
LONGEST_WAIT_MS = 1_800_000
MOST_TRIES = 56
"""About a day's worth."""

_CLAIMED_FOR_MS = 120_000
"""Longer than a try can take. If its process dies, another then takes the notice over."""


class Due(NamedTuple):
    id: int
    subscription: int
    game: str
    due_at: int
    told: str
    seen: str
    tries: int
    origin: str


class Plan(NamedTuple):
    news: News | None = None
    """None if nothing in the game waits on the player."""
    letter: Letter | None = None
    is_looking: bool = False
    is_void: bool = False
    """Whether the subscription is."""


def first_due(now: int, most: int, busy_services: Collection[str]) -> list[Due]:
    """Those that no process is sending, whether or not they are due yet."""
    origin = PushSubscription.objects.filter(pk=OuterRef("subscription")).values("origin")
    notices = PushNotice.objects.filter(claimed_until__lte=now).order_by("due_at")
    # Not a join, which would hide for good a notice whose subscription has gone.
    notices = notices.annotate(
        origin=Coalesce(Subquery(origin), Value(""), output_field=TextField())
    )
    for service in busy_services:
        notices = notices.exclude(origin__endswith=service)
    return [Due._make(row) for row in notices.values_list(*Due._fields)[:most]]


def _unchanged(notice: Due) -> QuerySet[PushNotice]:
    return PushNotice.objects.filter(pk=notice.id, due_at=notice.due_at)


def claim(notice: Due, now: int) -> bool:
    unclaimed = _unchanged(notice).filter(claimed_until__lte=now)
    return bool(unclaimed.update(claimed_until=now + _CLAIMED_FOR_MS))


def plan(notice: Due, now: int) -> Plan:
    to = PushSubscription.objects.filter(pk=notice.subscription).first()
    # The host may have taken its service off the list.
    if not (to and allowed_origin(to.endpoint) and (player := holder_of(to))):
        return Plan(is_void=True)
    items = [] if player.is_banned else read_waiting([player.pk])[player.pk].items
    item = next((item for item in items if item.match.id == notice.game), None)
    if not (item and (news := news_in(item, player.pk, now))):
        return Plan()
    if news.key == notice.told:
        return Plan(news)
    places = [(notice.game, seat) for seat in item.match.seats_of(player.pk)]
    if is_looking([*places, (str(player.pk), OWN_PAGES)], now):
        return Plan(news, is_looking=True)
    message = message_for(news, item, player.pk, to.language, now)
    key = PushKey.objects.get().private_key
    return Plan(news, Letter(to, key, message, news.is_urgent, news.keep_seconds))


def finish(notice: Due, planned: Plan, outcome: Outcome | None, now: int) -> None:
    """If the game has changed meanwhile, the notice stays due."""
    news = planned.news
    changes: dict[str, Any] = {"claimed_until": 0}
    if planned.is_void or (outcome and outcome.result == "gone"):
        PushSubscription.objects.filter(pk=notice.subscription).delete()
        news = None
    if news is None:
        _unchanged(notice).delete()
    elif outcome and outcome.result == "failed" and notice.tries + 1 < MOST_TRIES:
        wait = max(FIRST_WAIT_MS * 2**notice.tries, outcome.wait_seconds * 1000)
        _unchanged(notice).update(due_at=now + min(wait, LONGEST_WAIT_MS), tries=notice.tries + 1)
    # A tab may be left open on an empty desk, so a deadline waits for it to close.
    elif planned.is_looking and (news.key != notice.seen or news.reason == "deadline"):
        _unchanged(notice).update(due_at=now + LOOK_AGAIN_MS, seen=news.key)
    else:
        _unchanged(notice).update(due_at=news.until, tries=0)
        changes["told"] = news.key
    PushNotice.objects.filter(pk=notice.id).update(**changes)
    wake_jobs(PushNotice)
