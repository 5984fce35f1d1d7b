"""Who plays whom in one pool: a pure function of who is waiting."""

import math
from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import NamedTuple

FIRST_RANGE = 150
RANGE_PER_SECOND = 250
REPEAT_COUNTS_AS = 800
"""Meeting the last opponent again is as bad as this gap in rating."""
ONLY_TWO_WAIT_MS = 1_000
"""How long the only two in a pool wait for someone who fits better."""


class Seeker(NamedTuple):
    rating: float
    since: int
    player: int
    last_opponent: int | None = None


def pair_up(
    seekers: Sequence[Seeker], blocks: Collection[tuple[int, int]], now: int
) -> list[tuple[Seeker, Seeker]]:
    """Whoever has waited longest chooses first, within a range that widens with their wait."""
    by_rating, pairs = sorted(seekers), []
    for seeker in sorted(seekers, key=lambda each: (each.since, each.player)):
        place = bisect_left(by_rating, seeker)
        if place == len(by_rating) or by_rating[place] != seeker:
            continue
        del by_rating[place]
        waited = max(0, now - seeker.since)
        reach = FIRST_RANGE + RANGE_PER_SECOND * waited / 1000
        if len(seekers) == 2 and waited >= ONLY_TWO_WAIT_MS:
            reach = math.inf
        if (best := _best_place(seeker, by_rating, place, reach, blocks)) is not None:
            pairs.append((seeker, by_rating.pop(best)))
    return pairs


def _best_place(
    seeker: Seeker,
    by_rating: list[Seeker],
    place: int,
    reach: float,
    blocks: Collection[tuple[int, int]],
) -> int | None:
    """Looks outwards from `place`, only as far as a better opponent could be."""
    best = None
    for side in (range(place, len(by_rating)), range(place - 1, -1, -1)):
        for there in side:
            other = by_rating[there]
            gap = abs(other.rating - seeker.rating)
            if gap >= reach:
                break
            if (seeker.player, other.player) in blocks or (other.player, seeker.player) in blocks:
                continue
            is_repeat = other.player == seeker.last_opponent or seeker.player == other.last_opponent
            if (cost := gap + REPEAT_COUNTS_AS * is_repeat) < reach:
                best, reach = there, cost
    return best
