"""Allowed sets and room, on six dots.

A set of free lines is allowed for a colour if that colour could draw all of it and still own no
triangle. A colour's room is the size of its largest allowed set.
"""

from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING

from game.sim.lines import LineSet
from game.sim.position import Position
from game.sim.variants import CLASSIC

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@cache
def _triangle_free() -> "tuple[NDArray[np.uint16], NDArray[np.uint8]]":
    """Each of the 5,789 sets of lines that hold no triangle, and its size."""
    import numpy as np

    sets = np.arange(CLASSIC.all_lines + 1, dtype=np.uint16)
    for a, b, c in combinations(range(CLASSIC.dots), 3):
        triangle = CLASSIC.line_bit[a][b] | CLASSIC.line_bit[a][c] | CLASSIC.line_bit[b][c]
        sets = sets[sets & triangle != triangle]
    return sets, np.bitwise_count(sets)


def largest_allowed_sets(
    position: Position, colour: int, within: LineSet = CLASSIC.all_lines
) -> list[LineSet]:
    """Of the free lines in `within`. With no safe line there, that is the empty set alone.

    The colour must own no triangle yet.
    """
    sets, sizes = _triangle_free()
    owned, choice = position.owned[colour], position.free & within
    fits = sets & (CLASSIC.all_lines ^ choice) == owned
    sets, sizes = sets[fits], sizes[fits]
    largest: list[LineSet] = (sets[sizes == sizes.max()] ^ owned).tolist()
    return largest


def room(position: Position, colour: int) -> int:
    return largest_allowed_sets(position, colour)[0].bit_count()
