"""Still pictures of a board, drawn on the server."""

import math
from typing import Any

from django import template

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

    def point(dot: int, radius: float = _RADIUS) -> tuple[str, str]:
        angle = math.tau * dot / dots
        return f"{50 + radius * math.sin(angle):.1f}", f"{50 - radius * math.cos(angle):.1f}"

    return {
        "label": label,
        "is_large": is_large,
        "box": box,
        "dot_size": dot_size,
        "lines": [
            (*point(ord(line[0]) - 65), *point(ord(line[1]) - 65), line[2], line.endswith("!"))
            for line in lines.split()
        ],
        "dots": [point(dot) for dot in range(dots)],
        "letters": [(*point(dot, _RADIUS + gap), chr(65 + dot)) for dot in range(dots) if letters],
    }
