"""Recognising a position whatever its dots are called."""

from collections.abc import Hashable
from functools import cache
from itertools import chain, combinations, permutations
from typing import TYPE_CHECKING, Any, cast

from game.sim.lines import bits
from game.sim.position import Position
from game.sim.variants import MOST_DOTS_PLAYED, Variant

# Each user of NumPy imports it when called, which lets a server answer before it is loaded.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Images = NDArray[np.unsignedinteger[Any]]


@cache
def renamed_lines(dots: int) -> "NDArray[np.uint8]":
    """`[renaming, line]`: the line that it becomes.

    The renamings are the orders of the dots, sorted. The first in an order gets the highest name.
    """
    import numpy as np

    orders = np.frombuffer(bytes(chain.from_iterable(permutations(range(dots)))), np.uint8)
    names = (dots - 1 - orders.reshape(-1, dots).argsort(kind="stable")).astype(np.uint8)
    a, b = np.array(list(combinations(range(dots), 2))).T
    line_at = np.zeros((dots, dots), np.uint8)
    line_at[a, b] = line_at[b, a] = range(len(a))
    return np.ascontiguousarray(line_at.ravel()[names[:, a] * dots + names[:, b]])


@cache
def _line_images(dots: int) -> "Images":
    """`[line, renaming]`: the set of the one line that it becomes, with room for two colours."""
    import numpy as np

    lines = np.ascontiguousarray(renamed_lines(dots).T)
    images: Images = (np.uint32 if dots <= 6 else np.uint64)(1) << lines
    return images


def _shift(variant: Variant, colour: int) -> int:
    return len(variant.lines) if colour == variant.colours - 1 else 0


def position_images(position: Position) -> "Images":
    """A position of up to eight dots under every renaming, with the last colour as high bits."""
    import numpy as np

    images, packed = _line_images(position.variant.dots), 0
    for colour, owned in enumerate(position.owned):
        lines = np.bitwise_or.reduce(images.take(list(bits(owned)), axis=0))
        packed |= lines << _shift(position.variant, colour)
    return cast("Images", packed)


def class_of(position: Position) -> int:
    """The same for all renamings, and for no other position. Classic's are stored, so must stay."""
    return int(position_images(position).min())


def following_classes(position: Position) -> list[int]:
    """The class that each safe line leads to, in the order of `safe_moves`."""
    [colour] = position.colours_to_play
    images = _line_images(position.variant.dots).take(list(bits(position.safe(colour))), axis=0)
    images <<= _shift(position.variant, colour)
    images |= position_images(position)
    keys: list[int] = images.min(axis=1).tolist()
    return keys


def fingerprint(position: Position) -> Hashable:
    """Equal for positions that differ only by the names of dots, or of shared colours.

    Up to eight dots it is equal for no others. On the large boards it comes from colour
    refinement, which can also match two different, highly regular positions.
    """
    if position.variant.dots <= MOST_DOTS_PLAYED:
        return class_of(position)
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
