"""The solver's inner loops, in the part of Python that Numba compiles.

They also run as they are, which is quick enough for six dots and needs no Numba.

A position is held as a *graph* and the *other* lines. The graph is the last colour's lines, with
the dots renamed to make its mask the smallest. A board has few graphs, so what a line does to each
is listed in advance. All that is left to try on the other colour's lines is the graph's own
symmetries, of which there are about four, where nine dots have 362,880 renamings.
"""

from typing import Any, NamedTuple

from game.sim.lines import count_bits, lowest_bit

Numbers = Any
"""An array of integers: NumPy's if compiled, and else a `memoryview`, which Python reads faster."""

_DOT_BITS = 4
_UNNAMED_BITS = 16


class Graphs(NamedTuple):
    """Every way for one colour to own no shape, up to renaming, and how they lead to each other."""

    lines: Numbers
    """`[graph]`: its mask. They ascend."""
    safe: Numbers
    """`[graph]`: the lines that close no shape."""
    steps: Numbers
    """`[graph, line]`: the graph that a safe line makes, above the 32 bits of its renaming."""
    symmetries: Numbers
    """The renamings that leave a graph as it is, bar the one that moves no dot."""
    first_symmetry: Numbers
    """`[graph]`: where its own begin in `symmetries`. They end where the next one's begin."""
    renamed_lines: Numbers
    """`[renaming, line]`: the line that it becomes."""
    shapes: Numbers
    """The mask of every placing of the shape."""


def poison_of(shapes: Numbers, owned: int) -> int:
    poison = 0
    for index in range(len(shapes)):
        missing = shapes[index] & ~owned
        poison |= 0 if missing & missing - 1 else missing
    return poison


def smallest_renamings(graph: int, every: int, joined: Numbers, ties: Numbers) -> tuple[int, int]:
    """The smallest mask that a graph can be renamed to, and how many ways there `ties[0]` lists.

    Names are given from the highest down, since each settles the next highest bits of the mask,
    and only the orders that tie for smallest so far go on. Unless `every` way is wanted, one of
    any two dots with the same neighbours stands for both. `joined` is scratch space.
    """
    dots = joined.shape[1]
    for a in range(dots):
        joined[0, a] = joined[1, a] = 0
    for a in range(dots):
        for b in range(a + 1, dots):
            joined[0, a] |= (graph & 1) << b
            joined[0, b] |= (graph & 1) << a
            graph >>= 1
    for a in range(0 if every else dots):
        for b in range(a):
            if not (joined[0, a] ^ joined[0, b]) & ~(1 << a | 1 << b):
                joined[1, a] |= 1 << b

    smallest, count = 0, 1
    ties[dots & 1, 0] = (1 << dots) - 1
    for named in range(dots):
        old, least, kept = (dots - named) & 1, 1 << dots, 0
        for index in range(count):
            order = ties[old, index] >> _UNNAMED_BITS
            untried = unnamed = ties[old, index] & (1 << _UNNAMED_BITS) - 1
            while untried:
                dot = lowest_bit(untried)
                untried &= untried - 1
                if joined[1, dot] & unnamed:
                    continue
                code, beside = 0, joined[0, dot]
                for age in range(named):
                    code |= (beside >> (order >> age * _DOT_BITS & 15) & 1) << age
                if code < least:
                    least, kept = code, 0
                if code == least:
                    longer = order << _DOT_BITS | dot
                    ties[1 - old, kept] = longer << _UNNAMED_BITS | unnamed ^ 1 << dot
                    kept += 1
        smallest, count = smallest << named | least, kept
    return smallest, count


def renaming_of(tie: int, dots: int) -> int:
    """The place of an order of the dots among all orders, sorted."""
    place, unnamed = 0, (1 << dots) - 1
    for left in range(dots, 0, -1):
        dot = tie >> _UNNAMED_BITS + (left - 1) * _DOT_BITS & 15
        place = place * left + count_bits(unnamed & (1 << dot) - 1)
        unnamed ^= 1 << dot
    return place


def find_steps(
    graphs: Numbers,
    shapes: Numbers,
    joined: Numbers,
    ties: Numbers,
    after: Numbers,
    renamings: Numbers,
) -> None:
    """Fills `after` and `renamings`, both `[graph, line]`, for each safe line."""
    for row in range(len(graphs)):
        barred = graphs[row] | poison_of(shapes, graphs[row])
        for line in range(after.shape[1]):
            if not barred >> line & 1:
                after[row, line], _ = smallest_renamings(graphs[row] | 1 << line, 0, joined, ties)
                renamings[row, line] = renaming_of(ties[0, 0], joined.shape[1])


def find_symmetries(graphs: Numbers, joined: Numbers, ties: Numbers, symmetries: Numbers) -> None:
    found = 0
    for row in range(len(graphs)):
        _, count = smallest_renamings(graphs[row], 1, joined, ties)
        # The last order is the one that moves no dot.
        for index in range(count - 1):
            symmetries[found] = renaming_of(ties[0, index], joined.shape[1])
            found += 1


def renamed(renamed_lines: Numbers, renaming: int, lines: int) -> int:
    image = 0
    while lines:
        image |= 1 << renamed_lines[renaming, lowest_bit(lines)]
        lines &= lines - 1
    return image


def with_line(graphs: Graphs, graph: int, other: int, line: int, in_graph: bool) -> tuple[int, int]:
    """The graph and the other lines once a safe line has joined one of them."""
    if not in_graph:
        return graph, other | 1 << line
    step = graphs.steps[graph, line]
    return step >> 32, renamed(graphs.renamed_lines, step & 0xFFFFFFFF, other)


def key_of(graphs: Graphs, graph: int, other: int) -> int:
    """The same number for all renamings of a position, and for no other position."""
    least = other
    if other:
        for index in range(graphs.first_symmetry[graph], graphs.first_symmetry[graph + 1]):
            least = min(least, renamed(graphs.renamed_lines, graphs.symmetries[index], other))
    key: int = graph << graphs.steps.shape[1] | least
    return key


def expand(graphs: Graphs, keys: Numbers, in_graph: bool, after: Numbers, counts: Numbers) -> int:
    """Lists in `after` the key that each safe line of each position leads to. Returns how many."""
    line_count, found = graphs.steps.shape[1], 0
    all_lines = (1 << line_count) - 1
    for row in range(len(keys)):
        graph, other = keys[row] >> line_count, keys[row] & all_lines
        safe = all_lines & ~(other | graphs.lines[graph])
        safe &= graphs.safe[graph] if in_graph else ~poison_of(graphs.shapes, other)
        counts[row] = count_bits(safe)
        while safe:
            next_graph, next_other = with_line(graphs, graph, other, lowest_bit(safe), in_graph)
            after[found] = key_of(graphs, next_graph, next_other)
            found += 1
            safe &= safe - 1
    return found
