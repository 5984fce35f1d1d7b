"""Solves every position of a board: forwards to list them, then backwards to score them."""

from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from itertools import chain
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.cores import SPARE_CORES
from game.sim.solving.graphs import graphs_of
from game.sim.solving.loops import Loops, loops_for
from game.sim.solving.results import Progress, TooLarge, closing_score
from game.sim.solving.steps import Graphs
from game.sim.variants import Variant

Keys = NDArray[np.int64]
Scores = NDArray[np.int8]

_POSITIONS_PER_BATCH = 4096
"""So few that what they lead to is sorted within the processor's cache."""
_TABLE_BYTES_PER_POSITION = 28
"""While the table is sorted."""


class Table(NamedTuple):
    graphs: Keys
    """`Graphs.lines`."""
    keys: Keys
    """Every unfinished position, by `steps.key_of`. They ascend, so the empty board is first."""
    scores: Scores
    """For the player to move, as `results.verdict_of` reads them."""

    def scores_of(self, classes: list[int], line_count: int) -> list[int]:
        """By `symmetry.class_of`, which has a graph's mask where a key has its number."""
        masks, others = np.divmod(np.array(classes, np.int64), 1 << line_count)
        keys = self.graphs.searchsorted(masks) << line_count | others
        scores: list[int] = self.scores[self.keys.searchsorted(keys)].tolist()
        return scores


class _Batch(NamedTuple):
    """Where the safe lines of some positions lead."""

    safe_counts: NDArray[np.uint8]
    following: NDArray[np.int32]
    """For each safe line of each position, an index: into the next layer, once that is listed."""


def build_table(variant: Variant, most_bytes: float = inf, progress: Progress = None) -> Table:
    """Raises `TooLarge` rather than hold more than `most_bytes` of positions."""
    loops = loops_for(variant)
    graphs = graphs_of(variant.dots, variant.shape, loops)
    layers = [np.zeros(1, np.int64)]  # The positions after each number of lines.
    batches: list[list[_Batch]] = []
    with ThreadPoolExecutor(SPARE_CORES, "solver") as pool:
        while len(layers[-1]) and len(batches) < len(variant.lines):
            held = sum(column.nbytes for each in chain(*batches) for column in each)
            room = most_bytes - held - sum(map(len, layers)) * _TABLE_BYTES_PER_POSITION
            expand = partial(_expand, variant, loops, graphs, len(batches))
            keys, expanded = _next_layer(layers[-1], expand, pool, room)
            layers.append(keys)
            batches.append(expanded)
            if progress:
                progress(len(batches) / len(variant.lines), sum(map(len, layers)))

    # Any position in the last layer is a full board, and so a draw.
    scores = [np.zeros(len(layers.pop()), np.int8)]
    while batches:
        scores.append(_score(variant, len(batches) - 1, batches.pop(), scores[-1]))
    keys = np.concatenate(layers)
    del layers
    order = keys.argsort(kind="stable")
    return Table(graphs.lines, keys[order], np.concatenate(scores[:0:-1])[order])


def _expand(
    variant: Variant, loops: Loops, graphs: Graphs, ply: int, keys: Keys
) -> tuple[Keys, _Batch]:
    after = np.empty(len(keys) * (len(variant.lines) - ply), np.int64)
    counts = np.empty(len(keys), np.uint8)
    in_graph = variant.shares_colours or variant.seat_at(ply) == 1
    found = loops.expand(graphs, keys, in_graph, after, counts)
    reached, following = np.unique(after[:found], return_inverse=True)
    return reached, _Batch(counts, following.astype(np.int32))


def _next_layer(
    keys: Keys, expand: Callable[[Keys], tuple[Keys, _Batch]], pool: Executor, room: float
) -> tuple[Keys, list[_Batch]]:
    starts = range(0, len(keys), _POSITIONS_PER_BATCH)
    parts = []
    # If this loop is left early, `map` drops the batches that have not begun.
    for reached, batch in pool.map(expand, np.split(keys, starts[1:])):
        parts.append((reached, batch))
        room -= 3 * reached.nbytes + batch.following.nbytes
        if room < 0:
            raise TooLarge("The positions do not fit in that much memory.")
    following = np.concatenate([reached for reached, _ in parts])
    following.sort()
    is_first = np.ones(len(following), bool)
    is_first[1:] = following[1:] != following[:-1]
    following = following[is_first]

    def point_into_layer(reached: Keys, batch: _Batch) -> _Batch:
        batch.following[:] = following.searchsorted(reached)[batch.following]
        return batch

    return following, list(pool.map(point_into_layer, *zip(*parts, strict=True)))


def _score(variant: Variant, ply: int, batches: list[_Batch], later: Scores) -> Scores:
    if variant.seat_at(ply + 1) != variant.seat_at(ply):
        later = -later
    closing, worst = np.int8(closing_score(variant, ply)), np.int8(-128)
    parts = []
    for safe_counts, following in batches:
        scores = np.where(safe_counts < len(variant.lines) - ply, closing, worst)
        np.maximum.at(scores, np.arange(len(scores)).repeat(safe_counts), later[following])
        parts.append(scores)
    return np.concatenate(parts)
