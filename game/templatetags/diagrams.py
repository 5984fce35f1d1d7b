"""Still pictures of a board, drawn on the server."""

import math
from typing import Any

from django import template

from game.sim.variants import CLASSIC

register = template.Library()

_RADIUS = 40


@register.inclusion_tag("diagram.svg")
def diagram(
    lines: str = "", dots: int = CLASSIC.dots, label: str = "", letters: bool = False
) -> dict[str, Any]:
    """`lines` is like `AB0 CD1`: two dots, then a colour, `g` (a guide) or `p` (poison).

    A `!` after a line highlights it. Without a `label` the picture is decoration.
    """

    def point(dot: int, radius: float = _RADIUS) -> tuple[str, str]:
        angle = math.tau * dot / dots
        return f"{50 + radius * math.sin(angle):.1f}", f"{50 - radius * math.cos(angle):.1f}"

    return {
        "label": label,
        "is_large": dots > CLASSIC.dots,
        "lines": [
            (*point(ord(line[0]) - 65), *point(ord(line[1]) - 65), line[2], line.endswith("!"))
            for line in lines.split()
        ],
        "dots": [point(dot) for dot in range(dots)],
        "letters": [(*point(dot, _RADIUS + 11), chr(65 + dot)) for dot in range(dots) if letters],
    }
