"""A player's days: their runs, their calendar, and how others did. Days are ordinals here."""

from collections.abc import Iterable
from datetime import date
from typing import Literal

from django.db.models import Count, Q
from typing_extensions import TypedDict

from game.learn import trails
from game.learn.days import FIRST_DAY, today
from game.models import Attempt, PuzzleTotals

Mark = Literal["first_try", "solved", "later", "tried"]


class DailyProgress(TypedDict):
    date: date
    trail: str
    solved: bool
    in_a_row: int
    days: int
    best: int


class Others(TypedDict):
    tried: int
    first_try: int


class Calendar(TypedDict):
    first_day: date
    days: dict[str, Mark]
    others: Others


def _carried(totals: PuzzleTotals) -> range:
    after = totals.carried_until.toordinal() + 1 if totals.carried_until else 0
    return range(after - totals.carried_in_a_row, after)


def _joined(spans: Iterable[range]) -> list[range]:
    runs: list[range] = []
    for span in sorted(filter(None, spans), key=lambda span: span.start):
        if runs and span.start <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, max(runs[-1].stop, span.stop))
        else:
            runs.append(span)
    return runs


def _runs(solved: dict[int, Attempt], carried: range, day: int) -> list[range]:
    """Each stretch of days that were solved in time.

    Days used to change at midnight UTC. East of it, someone who plays each morning was a day
    behind, and skips a date on coming to their own days. Their earlier ones then move up.
    """
    spans: dict[str, list[range]] = {timing: [] for timing in Attempt.Timing}
    for number, attempt in solved.items():
        spans[attempt.timing].append(range(number, number + 1))
    in_utc, own = _joined([carried, *spans[Attempt.Timing.UTC]]), spans[Attempt.Timing.OWN_DAY]
    if in_utc and (skipped := in_utc[-1].stop) not in solved:
        after = solved.get(skipped + 1)
        came_back_on = after.tried_at.date() if after else today()
        if (after or day == skipped + 1) and came_back_on.toordinal() <= skipped:
            in_utc = [range(run.start + 1, run.stop + 1) for run in in_utc]
    return _joined([*in_utc, *own])


def daily_progress(attempts: dict[str, Attempt], totals: PuzzleTotals, day: date) -> DailyProgress:
    number, carried = day.toordinal(), _carried(totals)
    solved = {
        date.fromisoformat(key).toordinal(): each
        for key, each in attempts.items()
        if each.is_solved
    }
    runs, attempt = _runs(solved, carried, number), attempts.get(day.isoformat())
    # A run lapses only once a whole day has been missed.
    going = [
        min(run.stop, number + 1) - run.start for run in runs if run.start <= number <= run.stop
    ]
    return {
        "date": day,
        "trail": attempt.trail if attempt else "",
        "solved": number in solved or number in carried,
        "in_a_row": max(going, default=0),
        "days": totals.carried_days + sum(each not in carried for each in solved),
        "best": max(map(len, runs), default=0),
    }


def _mark(attempt: Attempt) -> Mark:
    if not attempt.is_solved:
        return "tried"
    if attempt.timing == Attempt.Timing.LATER:
        return "later"
    return "first_try" if trails.is_clean(attempt.trail) else "solved"


def calendar_of(player: int | None, day: date) -> Calendar:
    """All the player's days, and how the others did with the puzzle of `day`."""
    daily = Attempt.objects.filter(kind="daily")
    days = {each.key: _mark(each) for each in daily.filter(player=player)} if player else {}
    carried = _carried(PuzzleTotals.objects.filter(player=player).first() or PuzzleTotals())
    for number in range(max(carried.start, FIRST_DAY.toordinal()), carried.stop):
        if days.get(key := date.fromordinal(number).isoformat()) != "first_try":
            days[key] = "solved"
    is_clean = Q(is_solved=True) & ~Q(trail__contains="x") & ~Q(trail__contains="h")
    others = daily.filter(key=day.isoformat()).exclude(player=player or 0)
    counts = others.aggregate(tried=Count("pk"), first_try=Count("pk", filter=is_clean))
    return {
        "first_day": FIRST_DAY,
        "days": days,
        "others": {"tried": counts["tried"], "first_try": counts["first_try"]},
    }
