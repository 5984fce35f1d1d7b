"""Planning a wave of games, and storing those whose players are still waiting."""

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from game.events.pairing import Waiting, pair_up
from game.events.queries import present_members
from game.events.rules import AI_STANDS_IN_AFTER_MS, terms_for
from game.events.topics import EVENTS
from game.live.clock import service_clock
from game.live.news import TopicChanged, tell_after_commit
from game.models import Event, Member
from game.play.actions.store import insert_games
from game.referee import seating
from game.referee.match import AI_SEAT, Match, Seat
from game.sim.position import Position
from game.sim.variants import VARIANTS

AI = 0
"""In place of a member's id."""
Plan = list[tuple[int, int]]
"""Members' ids, the starter first."""

_SEAT_MEMBER = """UPDATE game_member SET game = %s, seat = %s, ready_at = NULL,
    opponents = opponents || %s, start_balance = start_balance + %s, revision = revision + 1
    WHERE id = %s"""


def _able_to_play(code: str) -> QuerySet[Member]:
    unbanned = Q(player__banned_until=None) | Q(player__banned_until__lte=timezone.now())
    # An account may have become a bot since it joined.
    admitted = Q(player__is_bot=False) | Q(event__admits_bots=True)
    members = Member.objects.filter(event=code, is_removed=False, player__isnull=False)
    return members.filter(unbanned, admitted)


def plan_games(code: str) -> Plan:
    event = Event.objects.filter(pk=code).first()
    if event is None or not event.is_pairing:
        return []
    members = _able_to_play(code).filter(is_paused=False)
    columns = ("pk", "game", "seat", "ready_at", "points", "opponents", "start_balance")
    rows = list(members.values_list(*columns))
    present, now = present_members(code, [row[:3] for row in rows]), service_clock.reading()
    rows = [row for row in rows if row[0] in present]
    waiting = [
        Waiting(
            pk,
            points,
            now - max(ready_at, event.pairing_since),
            tuple(map(int, opponents.split())),
            start_balance,
        )
        for pk, _game, _seat, ready_at, points, opponents, start_balance in rows
        if ready_at is not None
    ]
    pairs = pair_up(waiting, others_may_come=len(rows) > len(waiting))
    plan = [(first.id, second.id) for first, second in pairs]
    paired = {member for pair in plan for member in pair}
    for each in waiting if event.has_ai else ():
        if each.id not in paired and each.waited_ms >= AI_STANDS_IN_AFTER_MS:
            plan.append((each.id, AI) if each.start_balance < 0 else (AI, each.id))
    return plan


def store_games(code: str, plan: Plan) -> None:
    """Call it in a transaction. Any number of processes may try the same plan at once."""
    event = Event.objects.select_for_update(no_key=True).filter(pk=code).first()
    if event is None or not event.is_pairing:
        return
    planned = _able_to_play(code).filter(pk__in=[member for pair in plan for member in pair])
    waiting = planned.filter(game="", ready_at__isnull=False).select_for_update(of=["self"])
    seats = {
        pk: Seat("human", player, name, is_bot=bot)
        for pk, player, name, bot in waiting.values_list("pk", "player", "name", "player__is_bot")
    }
    seats[AI] = AI_SEAT
    now = service_clock.now()
    games = {
        (first, second): _set_up(event, (seats[first], seats[second]), now)
        for first, second in plan
        if first in seats and second in seats
    }
    if not games:
        return
    insert_games(list(games.values()), now)
    seated = [
        (game.id, seat, f" {pair[1 - seat]}", -1 if seat else 1, member)
        for pair, game in games.items()
        for seat, member in enumerate(pair)
        if member != AI
    ]
    with connection.cursor() as cursor:
        cursor.executemany(_SEAT_MEMBER, seated)
    tell_after_commit(TopicChanged(EVENTS.name, code))


def _set_up(event: Event, seats: tuple[Seat, Seat], now: int) -> Match:
    invitation = seating.set_up(
        now,
        mode="event",
        terms=terms_for(event, against_ai=AI_SEAT in seats),
        position=Position.start(VARIANTS[event.variant]),
        host=seats[0],
        seat=0,
        control=event.control,
    )
    return invitation._replace(seats=seats, status="playing")
