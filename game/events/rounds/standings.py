"""Scores, tie-breaks and shared places."""

from collections.abc import Iterable, Mapping, Sequence

from game.events.rounds.bouts import Bout, Tally

RankKey = tuple[float, ...]
"""Lower is better, and members with equal keys are level."""


def shared_ranks(keys: Mapping[int, RankKey]) -> dict[int, int]:
    """Like 1, 2, 2, 4."""
    first_with: dict[RankKey, int] = {}
    for rank, key in enumerate(sorted(keys.values()), 1):
        first_with.setdefault(key, rank)
    return {member: first_with[key] for member, key in keys.items()}


def totals(members: Iterable[int], bouts: Iterable[Bout]) -> dict[int, Tally]:
    sums = dict.fromkeys(members, Tally())
    for bout in bouts:
        for member in bout.members:
            sums[member] = Tally(*map(sum, zip(sums[member], bout.tally_of(member), strict=True)))
    return sums


def tie_breaks(members: Sequence[int], bouts: Sequence[Bout]) -> dict[int, tuple[float, float]]:
    """Points against those with the same total, and points weighted by each opponent's total."""
    points = {member: total.points for member, total in totals(members, bouts).items()}
    among_level, weighted = dict.fromkeys(members, 0.0), dict.fromkeys(members, 0.0)
    for bout in bouts:
        for member, opponent in zip(bout.members, reversed(bout.members), strict=True):
            taken = bout.tally_of(member).points
            among_level[member] += taken if points[member] == points[opponent] else 0
            weighted[member] += taken * points[opponent]
    return {member: (among_level[member], weighted[member]) for member in members}


def knocked_out(bouts: Iterable[Bout]) -> dict[int, int]:
    """The round in which each loser lost."""
    return {
        member: bout.round
        for bout in bouts
        for member in bout.members
        if bout.result.is_over and member != bout.winner
    }
