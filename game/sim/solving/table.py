"""Solves every position of a board: forwards to list them, then backwards to score them."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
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

_POSITIONS_PER_TASK = 4096
_BYTES_PER_SORTED_KEY = 48
"""At the peak of `np.unique`."""


class Table(NamedTuple):
    graphs: Keys
    """`Graphs.lines`."""
    keys: Keys
    """Every unfinished position, by `steps.key_of`. They ascend, so the empty board is first."""
    scores: NDArray[np.int8]
    """For the player to move, as `results.verdict_of` reads them."""

    def scores_of(self, classes: list[int], line_count: int) -> list[int]:
        """By `symmetry.class_of`, which has a graph's mask where a key has its number."""
        masks, others = np.divmod(np.array(classes, np.int64), 1 << line_count)
        keys = self.graphs.searchsorted(masks) << line_count | others
        scores: list[int] = self.scores[self.keys.searchsorted(keys)].tolist()
        return scores


class _Layer(NamedTuple):
    """The positions after some number of lines."""

    keys: Keys
    safe_counts: NDArray[np.uint8]
    following: NDArray[np.int32]
    """For each safe line of each position, the row that it leads to in the next layer."""


def build_table(variant: Variant, most_bytes: float = inf, progress: Progress = None) -> Table:
    """Raises `TooLarge` rather than hold more than `most_bytes` of positions."""
    loops = loops_for(variant)
    graphs = graphs_of(variant.dots, variant.shape, loops)
    layers: list[_Layer] = []
    keys = np.zeros(1, np.int64)
    with ThreadPoolExecutor(SPARE_CORES, "solver") as pool:
        while len(keys) and len(layers) < len(variant.lines):
            expand = partial(_expand, variant, len(layers), loops, graphs)
            room = most_bytes - sum(column.nbytes for layer in layers for column in layer)
            parts = []
            for start in range(0, len(keys), batch := _POSITIONS_PER_TASK * SPARE_CORES * 4):
                some = keys[start : start + batch]
                for part in pool.map(
                    expand, np.array_split(some, -(-len(some) // _POSITIONS_PER_TASK))
                ):
                    parts.append(part)
                    room -= len(part[0]) * _BYTES_PER_SORTED_KEY
                if room < 0:
                    raise TooLarge(f"The positions of {variant.id} do not fit in that much memory.")
            after, safe_counts = map(np.concatenate, zip(*parts, strict=True))
            del parts
            next_keys, following = np.unique(after, return_inverse=True)
            layers.append(_Layer(keys, safe_counts, following.astype(np.int32)))
            keys = next_keys
            if progress:
                progress(len(layers) / len(variant.lines), sum(len(each.keys) for each in layers))

    # Any position that is left now is a full board, and so a draw.
    scores = [np.zeros(len(keys), np.int8)]
    all_keys = np.concatenate([layer.keys for layer in layers])
    while layers:
        scores.append(_score(variant, len(layers) - 1, layers.pop(), scores[-1]))
    order = all_keys.argsort(kind="stable")
    return Table(graphs.lines, all_keys[order], np.concatenate(scores[:0:-1])[order])


def _expand(
    variant: Variant, ply: int, loops: Loops, graphs: Graphs, keys: Keys
) -> tuple[Keys, NDArray[np.uint8]]:
    after = np.empty(len(keys) * (len(variant.lines) - ply), np.int64)
    counts = np.empty(len(keys), np.uint8)
    in_graph = variant.shares_colours or variant.seat_at(ply) == 1
    found = loops.expand(graphs, keys, in_graph, after, counts)
    return after[:found].copy(), counts


def _score(variant: Variant, ply: int, layer: _Layer, later: NDArray[np.int8]) -> NDArray[np.int8]:
    can_close = layer.safe_counts < len(variant.lines) - ply
    scores = np.where(can_close, closing_score(variant, ply), np.iinfo(np.int8).min).astype(np.int8)
    if variant.seat_at(ply + 1) != variant.seat_at(ply):
        later = -later
    np.maximum.at(scores, np.arange(len(scores)).repeat(layer.safe_counts), later[layer.following])
    return scores
