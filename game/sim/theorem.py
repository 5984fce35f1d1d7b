"""Free colourings in two colours, and the proof that six dots force a triangle."""

from itertools import combinations
from typing import NamedTuple

from game.sim.lines import Line

Colouring = dict[Line, int]
"""The colour, 0 or 1, of each line that has one. Nobody takes turns."""

Triangle = tuple[int, int, int]

PARTY = 6


class Proof(NamedTuple):
    guest: int
    colour: int
    """The colour of at least three of the guest's five lines."""
    trio: Triangle
    """The far ends of three of those lines."""
    link: Line | None
    """A line of that colour within the trio, if there is one."""
    triangle: Triangle
    """The guest and the link; without a link, the trio itself, in the other colour."""


def triangles(colouring: Colouring, dots: int) -> list[Triangle]:
    """The triangles of one colour."""
    return [
        (a, b, c)
        for a, b, c in combinations(range(dots), 3)
        if (a, b) in colouring and colouring[a, b] == colouring.get((a, c)) == colouring.get((b, c))
    ]


def _free_lines(colouring: Colouring, dots: int) -> list[Line]:
    return [line for line in combinations(range(dots), 2) if line not in colouring]


def poison(colouring: Colouring, dots: int, colour: int) -> list[Line]:
    """The free lines that would close a triangle in `colour`."""
    closed = len(triangles(colouring, dots))
    return [
        line
        for line in _free_lines(colouring, dots)
        if len(triangles({**colouring, line: colour}, dots)) > closed
    ]


def completed(colouring: Colouring, dots: int) -> Colouring:
    """Gives each free line in turn the colour that closes fewer triangles.

    A tie goes to the colour that its first dot has less of, so that a party looks mixed.
    """
    for line in _free_lines(colouring, dots):
        at_dot = [colour for each, colour in colouring.items() if line[0] in each]
        options = [{**colouring, line: colour} for colour in sorted((0, 1), key=at_dot.count)]
        colouring = min(options, key=lambda option: len(triangles(option, dots)))
    return colouring


def prove(colouring: Colouring, guest: int) -> Proof:
    """Finds a one-colour triangle in a full colouring of six dots, starting from `guest`."""
    joined: tuple[list[int], list[int]] = ([], [])
    for other in range(PARTY):
        if other != guest:
            joined[colouring[min(guest, other), max(guest, other)]].append(other)
    colour = int(len(joined[1]) > len(joined[0]))
    a, b, c = joined[colour][:3]
    link = next((line for line in ((a, b), (a, c), (b, c)) if colouring[line] == colour), None)
    x, y, z = sorted((guest, *link)) if link else (a, b, c)
    return Proof(guest, colour, (a, b, c), link, (x, y, z))
