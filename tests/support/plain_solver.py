"""Minimax over sets of lines, with no symmetry and none of the engine's code."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, permutations

from game.sim.variants import Variant

Line = tuple[int, int]
Result = tuple[str, int]
"""The outcome for whoever draws a line, and the lines left to the end."""

_PICTURES = {
    "triangle": "ab bc ca",
    "square": "ab bc cd da",
    "path": "ab bc cd",
    "star": "ab ac ad",
    "four": "ab ac ad bc bd cd",
}
_TURNED = {"win": "loss", "draw": "draw", "loss": "win"}


def every_shape(variant: Variant) -> set[frozenset[Line]]:
    sides = _PICTURES[variant.shape.id].split()
    return {
        frozenset((min(at[x], at[y]), max(at[x], at[y])) for x, y in map(tuple, sides))
        for dots in permutations(range(variant.dots), 4)
        for at in [dict(zip("abcd", dots, strict=True))]
    }


def best_of(results: Iterable[Result]) -> Result:
    """The winner hurries and the loser delays."""
    order = {"win": -1, "draw": 0, "loss": 1}
    return min(results, key=lambda each: (order[each[0]], -order[each[0]] * each[1]))


def plain_solver(variant: Variant) -> Callable[[Iterable[tuple[int, ...]]], dict[Line, Result]]:
    """Given the moves so far, it says what each free line brings."""
    everything = frozenset(combinations(range(variant.dots), 2))
    shapes = every_shape(variant)
    rests = {line: [each - {line} for each in shapes if line in each] for line in everything}
    closing = ("win" if variant.goal == "make" else "loss", 1)

    def mover(ply: int) -> int:
        return ply // variant.lines_per_turn % 2

    def results(first: frozenset[Line], second: frozenset[Line]) -> dict[Line, Result]:
        ply, found = len(first) + len(second), {}
        uses_second_pen = mover(ply) and not variant.shared_pens
        own = second if uses_second_pen else first
        for line in everything - first - second:
            if any(rest <= own for rest in rests[line]):
                found[line] = closing
                continue
            more = own | {line}
            outcome, length = value(first, more) if uses_second_pen else value(more, second)
            found[line] = (
                outcome if mover(ply + 1) == mover(ply) else _TURNED[outcome],
                length + 1,
            )
        return found

    @cache
    def value(first: frozenset[Line], second: frozenset[Line]) -> Result:
        return best_of(results(first, second).values() or [("draw", 0)])

    def after(moves: Iterable[tuple[int, ...]]) -> dict[Line, Result]:
        pens: tuple[set[Line], set[Line]] = (set(), set())
        for a, b, colour in moves:
            pens[colour].add((a, b))
        return results(*map(frozenset, pens))

    return after
