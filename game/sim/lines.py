"""Lines, and sets of them as bitmasks."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

Line = tuple[int, int]
"""Two dots, the smaller first."""

LineSet = int
"""A bitmask in which bit `i` stands for `Variant.lines[i]`."""

LineBits = tuple[tuple[LineSet, ...], ...]
"""`[a][b]` is the set of that one line, in either order; empty if `a == b`."""


@cache
def line_bits(dots: int) -> LineBits:
    table = [[0] * dots for _ in range(dots)]
    for index, (a, b) in enumerate(combinations(range(dots), 2)):
        table[a][b] = table[b][a] = 1 << index
    return tuple(map(tuple, table))


def bits(mask: int) -> Iterator[int]:
    """The indices of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def count_bits(mask: int) -> int:
    """For kernels, which have no `int.bit_count`."""
    return mask.bit_count()


def lowest_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
