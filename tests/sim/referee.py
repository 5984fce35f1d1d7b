"""A referee with no bitmasks and no shortcuts, for the engine to be checked against."""

from itertools import combinations


def closes_shape(variant, moves, move):
    a, b, colour = move
    lines = {frozenset(each[:2]) for each in (*moves, move) if each[2] == colour}
    beside = [
        dot for dot in range(variant.dots) if {frozenset((a, dot)), frozenset((b, dot))} <= lines
    ]
    return any(
        is_fully_joined(lines, (a, b, *others))
        for others in combinations(beside, variant.shape.dots - 2)
    )


def is_fully_joined(lines, dots):
    return all(frozenset(pair) in lines for pair in combinations(dots, 2))


def free_lines(variant, moves):
    taken = {tuple(move[:2]) for move in moves}
    return [line for line in combinations(range(variant.dots), 2) if line not in taken]
