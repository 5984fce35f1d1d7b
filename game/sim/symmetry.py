"""Recognising a position whatever its dots are called."""

from collections.abc import Hashable
from functools import cache
from itertools import permutations
from typing import TYPE_CHECKING

from game.sim.lines import LineSet, bits
from game.sim.position import Position
from game.sim.variants import CLASSIC

# Each user of NumPy imports it when called, which lets a server answer before it is loaded.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Images = NDArray[np.uint32]

LINE_COUNT = len(CLASSIC.lines)


@cache
def line_images() -> "Images":
    """`[line, renaming]`: where each of the 720 renamings of six dots sends each line."""
    import numpy as np

    renamings = np.array(list(permutations(range(CLASSIC.dots))))
    line_bit = np.array(CLASSIC.line_bit, dtype=np.uint32)
    return np.array([line_bit[renamings[:, a], renamings[:, b]] for a, b in CLASSIC.lines])


@cache
def _byte_images() -> "Images":
    """`[byte, value, renaming]`, so that a set of lines is renamed by two look-ups."""
    import numpy as np

    lines = line_images()
    table = np.zeros((2, 256, lines.shape[1]), dtype=np.uint32)
    for index, images in enumerate(lines):
        byte, bit = divmod(index, 8)
        table[byte, 1 << bit : 2 << bit] = table[byte, : 1 << bit] | images
    return table


def position_images(owned: tuple[LineSet, ...]) -> "Images":
    """A six-dot position under every renaming, each packed with colour 1 above colour 0."""
    low, high = _byte_images()
    first, second = (low[lines & 255] | high[lines >> 8] for lines in owned)
    packed: Images = first | second << LINE_COUNT
    return packed


def fingerprint(position: Position) -> Hashable:
    """Equal for positions that differ only by the names of dots, or of shared colours.

    On six dots it is equal for no others. On the large boards it comes from colour
    refinement, which can also match two different, highly regular positions.
    """
    if position.variant.has_exact_analysis:
        return int(position_images(position.owned).min())
    if position.variant.shares_colours:
        return min(map(_refine, permutations(position.neighbours)))
    return _refine(position.neighbours)


def _refine(neighbours: tuple[tuple[int, ...], ...]) -> tuple[int, ...]:
    around = [[list(bits(mask)) for mask in masks] for masks in zip(*neighbours, strict=True)]
    labels = [0] * len(around)
    for _ in range(3):
        labels = [
            hash(tuple(tuple(sorted(labels[dot] for dot in dots)) for dots in by_colour))
            for by_colour in around
        ]
    return tuple(sorted(labels))
