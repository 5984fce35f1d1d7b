"""Formats with no rounds: whoever is present and ready gets another game."""

from django.db.models import Exists, OuterRef, Q

from game.events.formats.base import Format, Plan
from game.events.pairing import Waiting, pair_up
from game.events.places import Place, meetings_of, present_members
from game.live.clock import service_clock
from game.live.presence import attendance_now
from game.models import Event, Member

AI_STANDS_IN_AFTER_MS = 15_000


class Continuous(Format):
    def may_pair(self) -> Q:
        ready = Member.objects.filter(event=OuterRef("pk"), game="", ready_at__isnull=False)
        # A class that was never ended must not cost a round of pairing for the rest of the day.
        attended = attendance_now(service_clock.reading()).filter(room=OuterRef("pk"))
        return Q(Exists(attended), Exists(ready))

    def pair(self, event: Event, places: list[Place]) -> Plan:
        present = present_members(event.code, places)
        active = {each.id: each for each in places if each.id in present and not each.is_paused}
        waiting = _waiting(event, list(active.values()))
        pairs = pair_up(waiting, others_may_come=len(active) > len(waiting))
        plan: Plan = [(active[first.id], active[second.id]) for first, second in pairs]
        paired = {each.id for pair in pairs for each in pair}
        for each in waiting if event.has_ai else ():
            if each.id not in paired and each.waited_ms >= AI_STANDS_IN_AFTER_MS:
                place = active[each.id]
                plan.append((place, None) if each.start_balance < 0 else (None, place))
        return plan


def _waiting(event: Event, places: list[Place]) -> list[Waiting]:
    now = service_clock.reading()
    meetings = meetings_of([each.id for each in places if each.ready_at is not None])
    return [
        Waiting(
            id=each.id,
            score=each.points,
            waited_ms=now - max(each.ready_at, event.pairing_since),
            opponents=tuple(met.opponent for met in meetings[each.id]),
            start_balance=sum(1 if met.started else -1 for met in meetings[each.id]),
        )
        for each in places
        if each.ready_at is not None
    ]
