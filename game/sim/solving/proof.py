"""Proves who wins a board with two pens, by a depth-first search in a fixed amount of memory.

It asks one question, whether the player to move gets their way. A draw is settled beforehand as
one player's way, so a board that can be drawn takes two searches.
"""

from typing import NamedTuple

import numpy as np

from game.sim.kernel import Masks, inlined, kernel
from game.sim.lines import count_bits, lowest_bit
from game.sim.solving.steps import Graphs, key_of, poison_of, with_line

UNKNOWN, FAILS, SUCCEEDS = 0, 1, 2

GRAPH, OTHER, KEY, UNTRIED, MOVES, VISITS_BEFORE = range(6)
"""The columns of the path, before a merit for each line."""
MERITS = 6
ROOT, PLY, VISITS = range(3)
SLOTS = 8
"""In a row of the memory, which is one line of the processor's cache."""


class Search(NamedTuple):
    graphs: Graphs
    other_sides: Masks
    """`[line]`: the rest of each shape that it is a side of."""
    memory: Masks
    """A slot holds a key, then a bit for the answer, then six for the work that it took.
    It is one word, so threads can share the memory with no lock."""
    to_make: bool
    may_draw: int
    """A bit for each seat that a full board suits. Where none can happen, both."""
    path: Masks
    """`[ply]`: the position being searched there."""
    counters: Masks


@inlined
def _row_of(memory: Masks, key: int) -> int:
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)
    return int(np.int64(mixed * np.uint64(len(memory)) >> np.uint64(32)))


@inlined
def _recall(memory: Masks, key: int) -> int:
    row = _row_of(memory, key)
    for slot in range(SLOTS):
        entry: int = memory[row, slot]
        if entry >> 7 == key:
            return FAILS + (entry >> 6 & 1)
    return UNKNOWN


@inlined
def _remember(memory: Masks, key: int, found: int, visits: int) -> None:
    """In place of whatever in its row would be quickest to prove again."""
    row, cheapest, work = _row_of(memory, key), 0, 0
    for slot in range(1, SLOTS):
        if memory[row, slot] & 63 < memory[row, cheapest] & 63:
            cheapest = slot
    while visits >> work:
        work += 1
    memory[row, cheapest] = key << 7 | found - FAILS << 6 | work


@inlined
def _poisoned_by(other_sides: Masks, owned: int, line: int) -> int:
    poison = 0
    for index in range(other_sides.shape[1]):
        missing = other_sides[line, index] & ~owned
        poison |= 0 if missing & missing - 1 else missing
    return poison


@kernel
def _most_lines(other_sides: Masks, owned: int, safe: int) -> int:
    """No fewer than a player can still draw: of lines that poison each other, only one counts."""
    most = 0
    while safe:
        most += 1
        rivals = safe
        while rivals:
            line = lowest_bit(rivals)
            safe ^= 1 << line
            rivals &= safe & _poisoned_by(other_sides, owned, line)
    return most


@kernel
def _sure_lines(other_sides: Masks, owned: int, safe: int, theirs: int, moves_first: int) -> int:
    """No more than a player can draw, whatever the other does.

    It picks lines that can all be drawn together, of which the other may take every second one
    that is safe for both.
    """
    halves = moves_first
    while safe:
        private = safe & ~theirs
        line = lowest_bit(private or safe)
        halves += 2 if private else 1
        safe &= ~(1 << line | _poisoned_by(other_sides, owned, line))
        owned |= 1 << line
    return halves // 2


@inlined
def _judge_avoiding(
    search: Search, ply: int, own: int, theirs: int, safe: int, their_safe: int
) -> int:
    """Whether counting shows that one player outlasts the other."""
    sides, free_count = search.other_sides, search.graphs.steps.shape[1] - ply
    turns, their_turns = (free_count + 1) // 2, free_count // 2
    most, their_most = _most_lines(sides, own, safe), _most_lines(sides, theirs, their_safe)
    if their_most < their_turns or search.may_draw >> ply % 2 & 1:
        needed = min(their_most + 1, turns)
        if most >= needed and _sure_lines(sides, own, safe, their_safe, 1) >= needed:
            return SUCCEEDS
    if most < turns or search.may_draw >> 1 - ply % 2 & 1:
        needed = min(most, their_turns)
        if their_most >= needed and _sure_lines(sides, theirs, their_safe, safe, 0) >= needed:
            return FAILS
    return UNKNOWN


@kernel
def _promise(shapes: Masks, owned: int, theirs: int) -> int:
    """The shapes that the other has not spoilt, each counting double for every side owned."""
    promise = 0
    for index in range(len(shapes)):
        promise += 0 if shapes[index] & theirs else 1 << count_bits(shapes[index] & owned)
    return promise


@inlined
def _judge_making(search: Search, ply: int, own: int, theirs: int, threats: int) -> int:
    """By a double threat, or by the bound of Erdős and Selfridge below which a blocker holds."""
    if threats & threats - 1:
        return FAILS
    shapes = search.graphs.shapes
    whole_shape = 1 << count_bits(shapes[0])
    if search.may_draw == 1 << ply % 2:
        return SUCCEEDS if _promise(shapes, theirs, own) < whole_shape else UNKNOWN
    return FAILS if 2 * _promise(shapes, own, theirs) < whole_shape else UNKNOWN


@inlined
def _rate_lines(
    search: Search, ply: int, lines: int, own: int, theirs: int, their_safe: int
) -> None:
    sides, untried = search.other_sides, lines
    while untried:
        line = lowest_bit(untried)
        untried &= untried - 1
        if search.to_make:
            merit = _promise(sides[line], own, theirs) + _promise(sides[line], theirs, own)
        else:
            poisoned = _poisoned_by(sides, own, line) & lines
            merit = 4 * (their_safe >> line & 1) - 2 * count_bits(poisoned)
        search.path[ply, MERITS + line] = merit


@inlined
def _visit(search: Search, ply: int) -> int:
    """The answer, if it is plain or remembered. Otherwise it lists the lines to try."""
    graphs, path = search.graphs, search.path
    graph, other = path[ply, GRAPH], path[ply, OTHER]
    own, theirs = other, graphs.lines[graph]
    free = (1 << graphs.steps.shape[1]) - 1 & ~(own | theirs)
    if not free:
        return SUCCEEDS if search.may_draw >> ply % 2 & 1 else FAILS
    safe, their_safe = free & ~poison_of(graphs.shapes, other), free & graphs.safe[graph]
    if ply % 2:
        own, theirs, safe, their_safe = theirs, own, their_safe, safe

    if not search.to_make:
        lines, found = safe, _judge_avoiding(search, ply, own, theirs, safe, their_safe)
    elif safe != free:
        return SUCCEEDS
    else:
        threats = free ^ their_safe
        lines, found = threats or free, _judge_making(search, ply, own, theirs, threats)
    if found != UNKNOWN:
        return found

    path[ply, KEY] = key_of(graphs, graph, other) << 2 | search.may_draw
    found = _recall(search.memory, path[ply, KEY])
    if found == UNKNOWN:
        _rate_lines(search, ply, lines, own, theirs, their_safe)
        path[ply, UNTRIED], path[ply, MOVES] = lines, count_bits(lines)
    return found


@inlined
def _take_best_line(path: Masks, ply: int) -> int:
    untried = path[ply, UNTRIED]
    best = lowest_bit(untried)
    while untried:
        line = lowest_bit(untried)
        untried &= untried - 1
        if path[ply, MERITS + line] > path[ply, MERITS + best]:
            best = line
    path[ply, UNTRIED] ^= 1 << best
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
            work = counters[VISITS] - path[ply, VISITS_BEFORE]
            _remember(search.memory, path[ply, KEY], found, work)
        line = _take_best_line(path, ply)
        path[ply + 1, GRAPH], path[ply + 1, OTHER] = with_line(
            search.graphs, path[ply, GRAPH], path[ply, OTHER], line, ply % 2 == 1
        )
        ply += 1
    counters[PLY] = ply
    return UNKNOWN
