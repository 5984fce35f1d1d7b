"""Lists the graphs of a board: what one colour can own, up to renaming."""

from functools import cache
from math import comb, factorial

import numpy as np

from game.sim.shapes import Shape, placings
from game.sim.solving.loops import Loops
from game.sim.solving.steps import Graphs
from game.sim.symmetry import renamed_lines


@cache
def graphs_of(dots: int, shape: Shape, loops: Loops) -> Graphs:
    line_count, renaming_count = comb(dots, 2), factorial(dots)
    shapes = np.array([placing.lines for placing in placings(shape, dots)], np.int64)
    scratch = np.empty((2, dots), np.int64), np.empty((2, renaming_count), np.int64)

    layers = []
    lines, copies = np.zeros(1, np.int64), np.ones(1, np.int64)
    while len(lines):
        after, renamings = np.zeros((2, len(lines), line_count), np.int64)
        loops.find_steps(lines, shapes, *scratch, after, renamings)
        layers.append((lines, copies, after, renamings))
        # Each copy of a graph, with its dots named, is reached once by each of its lines.
        lines, reached = np.unique(after[after > 0], return_inverse=True)
        arrivals = np.bincount(reached, copies[after.nonzero()[0]])
        copies = arrivals.astype(np.int64) // len(layers)

    columns = [np.concatenate(column) for column in zip(*layers, strict=True)]
    order = columns[0].argsort()
    lines, copies, after, renamings = (column[order] for column in columns)
    first_symmetry = np.concatenate(([0], np.cumsum(renaming_count // copies - 1)))
    symmetries = np.empty(first_symmetry[-1], np.int32)
    loops.find_symmetries(lines, *scratch, symmetries)
    return Graphs(
        lines,
        safe=(after > 0) @ (1 << np.arange(line_count)),
        steps=lines.searchsorted(after) << 32 | renamings,
        symmetries=symmetries,
        first_symmetry=first_symmetry,
        renamed_lines=renamed_lines(dots),
        shapes=shapes,
    )
