"""Who plays whom: a pure function of who is waiting and their past games."""

from collections.abc import Sequence
from typing import NamedTuple

REPEAT_AFTER_MS = 8_000
"""How long two who have just played each other wait for someone else to come free."""

_NEIGHBOURS = 8
_MOST_PASSES = 5

# What each flaw in a pair costs, in points of difference in score.
_IMMEDIATE_REPEAT = 1_000.0
_EACH_EARLIER_GAME = 6.0
_SAME_SIDE_OWED = 0.4
_LEFT_OVER_PER_SECOND = 2.0


class Waiting(NamedTuple):
    id: int
    score: float
    waited_ms: int
    opponents: tuple[int | None, ...]
    """Oldest first. None is the AI."""
    start_balance: int
    """Games in which they moved first, less those in which they moved second."""


Pair = tuple[Waiting, Waiting]
_Slot = tuple[Waiting | None, Waiting | None]


def pair_up(waiting: Sequence[Waiting], *, others_may_come: bool) -> list[Pair]:
    """The starter comes first. With nobody else to wait for, a repeat is allowed at once."""
    line: list[Waiting | None] = [*sorted(waiting, key=lambda each: (-each.score, each.id))]
    if len(line) % 2:
        newest = min(waiting, key=lambda each: each.waited_ms)
        line.insert(line.index(newest) // 2 * 2, None)
    slots = list(zip(line[::2], line[1::2], strict=True))
    for _ in range(_MOST_PASSES):
        if not _swap_partners(slots):
            break
    return [
        _starter_first(one, other)
        for one, other in slots
        if one and other and not (others_may_come and _is_too_soon(one, other))
    ]


def _swap_partners(slots: list[_Slot]) -> bool:
    """Makes every swap between nearby pairs that lowers their cost; says whether there was one."""
    costs, has_swapped = [_cost(*slot) for slot in slots], False
    for here in range(len(slots)):
        for there in range(here + 1, min(len(slots), here + 1 + _NEIGHBOURS)):
            if not costs[here] + costs[there]:
                continue
            (a, b), (c, d) = slots[here], slots[there]
            for one, other in (((a, c), (b, d)), ((a, d), (b, c))):
                one_cost, other_cost = _cost(*one), _cost(*other)
                if one_cost + other_cost < costs[here] + costs[there]:
                    slots[here], slots[there] = one, other
                    costs[here], costs[there], has_swapped = one_cost, other_cost, True
    return has_swapped


def _cost(one: Waiting | None, other: Waiting | None) -> float:
    if one is None or other is None:
        left_over = one or other
        assert left_over is not None
        return _LEFT_OVER_PER_SECOND * min(60, left_over.waited_ms / 1000)
    return (
        abs(one.score - other.score)
        + _EACH_EARLIER_GAME * one.opponents.count(other.id)
        + _IMMEDIATE_REPEAT * _is_repeat(one, other)
        + _SAME_SIDE_OWED * (one.start_balance * other.start_balance > 0)
    )


def _is_repeat(one: Waiting, other: Waiting) -> bool:
    return one.opponents[-1:] == (other.id,) or other.opponents[-1:] == (one.id,)


def _is_too_soon(one: Waiting, other: Waiting) -> bool:
    return _is_repeat(one, other) and min(one.waited_ms, other.waited_ms) < REPEAT_AFTER_MS


def _starter_first(one: Waiting, other: Waiting) -> Pair:
    return (one, other) if one.start_balance <= other.start_balance else (other, one)
