"""Proves who wins a board with two pens, by a depth-first search in a fixed amount of memory.

It asks one question, whether the player to move gets their way. A draw is settled beforehand as
one player's way, so a board that can be drawn takes two searches.
"""

from typing import NamedTuple

import numpy as np

from game.sim.kernel import Masks, inlined, kernel, prefetch
from game.sim.lines import count_bits, lowest_bit
from game.sim.solving import compiled  # noqa: F401  (It lets kernels call `steps`.)
from game.sim.solving.counting import (
    FAILS,
    SUCCEEDS,
    UNKNOWN,
    judge_avoiding,
    judge_making,
    merit_avoiding,
    merit_making,
)
from game.sim.solving.steps import Graphs, key_of, poison_of, with_line

KEY, UNTRIED, MOVES, VISITS_BEFORE = PATH_COLUMNS = range(4)
ROOT, PLY, VISITS = range(3)
SLOTS = 8
"""In a row of the memory, which is one line of the processor's cache."""


class Search(NamedTuple):
    graphs: Graphs
    other_sides: Masks
    """`[line]`: the rest of each shape that it is a side of."""
    memory: Masks
    """A slot holds a key, `may_draw`, a bit for the answer and six for the work that it took.
    It is one word, so threads can share the memory with no lock."""
    to_make: bool
    may_draw: int
    """A bit for each seat that a full board suits. Where none can happen, both."""
    path: Masks
    """`[ply]`: the position being searched there."""
    following: Masks
    """`[ply, line]`: the key that it leads to."""
    merits: Masks
    """`[ply, line]`: the highest is tried first."""
    counters: Masks


@inlined
def _row_of(memory: Masks, key: int) -> int:
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)
    return int(np.int64(mixed * np.uint64(len(memory)) >> np.uint64(32)))


@inlined
def _recall(search: Search, key: int) -> int:
    memory, question = search.memory, key << 2 | search.may_draw
    row = _row_of(memory, key)
    for slot in range(SLOTS):
        entry: int = memory[row, slot]
        if entry >> 7 == question:
            return FAILS + (entry >> 6 & 1)
    return UNKNOWN


@inlined
def _remember(search: Search, key: int, found: int, visits: int) -> None:
    """In place of whatever in its row would be quickest to prove again."""
    memory, question = search.memory, key << 2 | search.may_draw
    row, cheapest, work = _row_of(memory, key), 0, 0
    for slot in range(1, SLOTS):
        if memory[row, slot] & 63 < memory[row, cheapest] & 63:
            cheapest = slot
    while visits >> work:
        work += 1
    memory[row, cheapest] = question << 7 | found - FAILS << 6 | work


@inlined
def _visit(search: Search, ply: int) -> int:
    """The answer, if it is remembered or plain. Otherwise it lists the lines to try."""
    graphs, path, sides = search.graphs, search.path, search.other_sides
    found = _recall(search, path[ply, KEY])
    if found != UNKNOWN:
        return found
    all_lines = (1 << len(sides)) - 1
    graph, other = path[ply, KEY] >> len(sides), path[ply, KEY] & all_lines
    own, theirs, may_draw = other, graphs.lines[graph], search.may_draw
    free = all_lines & ~(own | theirs)
    safe, their_safe = free & ~poison_of(graphs.shapes, other), free & graphs.safe[graph]
    if ply % 2:
        own, theirs, safe, their_safe = theirs, own, their_safe, safe
        may_draw = may_draw >> 1 | may_draw << 1 & 2

    if not search.to_make:
        lines, found = safe, judge_avoiding(sides, own, theirs, safe, their_safe, may_draw)
    elif safe != free:
        return SUCCEEDS
    else:
        threats = free ^ their_safe
        lines, found = threats or free, judge_making(graphs.shapes, own, theirs, threats, may_draw)
    if found == UNKNOWN:
        found = _list_lines(search, ply, graph, other, lines)
    untried = path[ply, UNTRIED] if found == UNKNOWN else 0
    while untried:
        line = lowest_bit(untried)
        untried &= untried - 1
        search.merits[ply, line] = (
            merit_making(sides, line, own, theirs)
            if search.to_make
            else merit_avoiding(sides, line, own, theirs, safe, their_safe)
        )
    return found


@inlined
def _list_lines(search: Search, ply: int, graph: int, other: int, lines: int) -> int:
    """Looks up where each line leads before it tries any, which halves the search.

    Those that are left to try lead to different positions, none of which is remembered.
    """
    graphs, following = search.graphs, search.following
    rest = lines
    while rest:
        line = lowest_bit(rest)
        rest &= rest - 1
        next_graph, next_other = with_line(graphs, graph, other, line, ply % 2 == 1)
        following[ply, line] = key_of(graphs, next_graph, next_other)
        prefetch(search.memory, _row_of(search.memory, following[ply, line]))
    untried = 0
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        known = _recall(search, following[ply, line])
        if known == FAILS:
            _remember(search, search.path[ply, KEY], SUCCEEDS, 1)
            return SUCCEEDS
        alike = untried
        while alike and following[ply, lowest_bit(alike)] != following[ply, line]:
            alike &= alike - 1
        if known == UNKNOWN and not alike:
            untried |= 1 << line
    search.path[ply, UNTRIED], search.path[ply, MOVES] = untried, count_bits(untried)
    return UNKNOWN if untried else FAILS


@inlined
def _take_best_line(search: Search, ply: int) -> int:
    untried = search.path[ply, UNTRIED]
    best = lowest_bit(untried)
    while untried:
        line = lowest_bit(untried)
        untried &= untried - 1
        if search.merits[ply, line] > search.merits[ply, best]:
            best = line
    search.path[ply, UNTRIED] ^= 1 << best
    return best


@kernel
def search_on(search: Search, visits: int) -> int:
    """Visits that many more positions at most. The path stands in for a stack of calls."""
    path, counters = search.path, search.counters
    ply = counters[PLY]
    for _ in range(visits):
        path[ply, VISITS_BEFORE] = counters[VISITS]
        counters[VISITS] += 1
        found = _visit(search, ply)
        while found != UNKNOWN:
            if ply == counters[ROOT]:
                counters[PLY] = ply
                return found
            ply -= 1
            if found == SUCCEEDS and path[ply, UNTRIED]:
                break
            found = SUCCEEDS if found == FAILS else FAILS
            _remember(search, path[ply, KEY], found, counters[VISITS] - path[ply, VISITS_BEFORE])
        path[ply + 1, KEY] = search.following[ply, _take_best_line(search, ply)]
        ply += 1
    counters[PLY] = ply
    return UNKNOWN
