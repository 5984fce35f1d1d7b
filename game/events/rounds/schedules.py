"""Who meets whom in each round. `seeds` are the members, best first."""

from collections.abc import Mapping, Sequence

Slot = tuple[int | None, ...]
"""Two members, one with a bye, or nobody. None is a winner who is not known yet."""


def circle(seeds: Sequence[int]) -> list[list[Slot]]:
    """Every pair once. Each is named first as evenly as can be."""
    ring = list(seeds[1:] if len(seeds) % 2 == 0 else seeds)
    centre = seeds[0] if len(seeds) % 2 == 0 else None
    size, rounds = len(ring), []
    for turn in reversed(range(size)):
        slots: list[Slot] = []
        for step in range(1, size // 2 + 1):
            ahead, behind = ring[(turn + step) % size], ring[(turn - step) % size]
            slots.append((ahead, behind) if step % 2 else (behind, ahead))
        if centre is None:
            slots.append((ring[turn],))
        else:
            slots.insert(0, (ring[turn], centre) if turn % 2 else (centre, ring[turn]))
        rounds.append(slots)
    return rounds


def bracket(
    seeds: Sequence[int], winners: Mapping[tuple[int, int], int | None]
) -> list[list[Slot]]:
    """`winners` has the round and slot of each pairing that is over. None is no winner."""
    order = [0, 1]
    while len(order) < len(seeds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    entrants: list[Slot] = [(seeds[seed],) if seed < len(seeds) else () for seed in order]
    rounds: list[list[Slot]] = []
    while len(entrants) > 1:
        slots = [upper + lower for upper, lower in zip(entrants[::2], entrants[1::2], strict=True)]
        rounds.append(slots)
        entrants = []
        for number, slot in enumerate(slots):
            key = (len(rounds), number)
            if len(slot) < 2:
                entrants.append(slot)
            elif key in winners and winners[key] is None:
                entrants.append(())
            else:
                entrants.append((winners.get(key),))
    return rounds
