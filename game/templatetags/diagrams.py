"""Still pictures of a board, drawn on the server."""

from string import ascii_uppercase
from typing import Any

from django import template

from game.sim.svg import dot_places
from game.sim.variants import CLASSIC, MOST_DOTS_SOLVED

register = template.Library()

_RADIUS = 40


@register.inclusion_tag("diagram.svg")
def diagram(
    lines: str = "",
    dots: int = CLASSIC.dots,
    label: str = "",
    letters: bool = False,
    on_paper: bool = False,
) -> dict[str, Any]:
    """`lines` is like `AB0 CD1`: two dots, then a colour, `g` (a guide) or `p` (poison).

    A `!` after a line highlights it. Without a `label` the picture is decoration. `on_paper`
    gives it small dots with their letters close by, which leaves most room for a pen.
    """
    is_large = dots > MOST_DOTS_SOLVED
    box = "-8 -8 116 116" if letters else "4 4 92 92"
    dot_size, gap = "2" if is_large else "4", 11.0
    if on_paper:
        box, dot_size, gap = ("4 4 92 92", "0.9", 3.6) if is_large else ("0 0 100 100", "2.2", 6.4)

    def places(radius: float) -> dict[str, tuple[str, str]]:
        points = zip(ascii_uppercase, dot_places(dots, radius, (50, 50)), strict=False)
        return {letter: (f"{x:.1f}", f"{y:.1f}") for letter, (x, y) in points}

    at = places(_RADIUS)

    return {
        "label": label,
        "is_large": is_large,
        "box": box,
        "dot_size": dot_size,
        "lines": [(*at[line[0]], *at[line[1]], line[2], "!" in line) for line in lines.split()],
        "dots": list(at.values()),
        "letters": [(*xy, name) for name, xy in places(_RADIUS + gap).items()] if letters else [],
    }
