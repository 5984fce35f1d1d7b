"""Lines, and sets of them as bitmasks."""

from collections.abc import Iterator

Line = tuple[int, int]
"""Two dots, the smaller first."""

LineSet = int
"""A bitmask in which bit `i` stands for `Variant.lines[i]`."""

LineBits = tuple[tuple[LineSet, ...], ...]
"""`[a][b]` is the set of that one line, in either order; empty if `a == b`."""


def bits(mask: int) -> Iterator[int]:
    """The indices of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
