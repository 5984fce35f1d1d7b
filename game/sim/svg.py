"""A position as an SVG picture that needs no style sheet, for notebooks and files."""

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.sim.position import Position

_PAPER, _PENCIL, _INK, _MARKER = "#fffcf4", "#dbcfb5", "#26211b", "#ffd84d"
PENS = (("#dd5f0b", 0.0, 0.0), ("#1f66c4", 2.2, 2.1), ("#0c4530", 0.0, 2.1))
"""A colour, then the length of its dashes and of its gaps, in widths. As in pens.css."""
_RADIUS = 42


Point = tuple[float, float]


def dot_places(dots: int, radius: float, centre: Point = (0, 0)) -> list[Point]:
    """Clockwise from the top."""
    angles = (math.tau * dot / dots for dot in range(dots))
    return [(centre[0] + radius * math.sin(a), centre[1] - radius * math.cos(a)) for a in angles]


def to_svg(position: "Position", size: int = 240) -> str:
    """`size` is in pixels. It highlights the shape that ended the game."""
    variant = position.variant
    width, dot_size = (0.6, 3.2) if variant.is_large else (1.6, 5)
    at = [(f"{x:.1f}", f"{y:.1f}") for x, y in dot_places(variant.dots, _RADIUS)]

    def line(a: int, b: int, colour: str, weight: float, dash: float = 0, gap: float = 0) -> str:
        pattern = f"{dash * weight:g} {gap * weight:g}" if gap else "none"
        return (
            f'<path d="M{" ".join(at[a])}L{" ".join(at[b])}" stroke="{colour}"'
            f' stroke-width="{weight:g}" stroke-dasharray="{pattern}"/>'
        )

    free = [] if variant.is_large else variant.lines_in(position.free)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100" width="{size:d}"'
        f' height="{size:d}" role="img" stroke-linecap="round" text-anchor="middle"'
        f' font-family="sans-serif" font-weight="bold" font-size="{dot_size * 1.2:g}">',
        f"<title>{variant.id}</title>",
        f'<rect x="-50" y="-50" width="100" height="100" rx="4" fill="{_PAPER}"/>',
        *(line(a, b, _PENCIL, 0.3) for a, b in free),
        *(line(a, b, _MARKER, width * 3.2) for a, b in position.closed_lines),
        *(line(a, b, PENS[pen][0], width, *PENS[pen][1:]) for a, b, pen in position.moves),
        *(
            f'<circle cx="{x}" cy="{y}" r="{dot_size}" fill="{_INK}"/>'
            f'<text x="{x}" y="{y}" dy=".35em" fill="{_PAPER}">{chr(ord("A") + dot)}</text>'
            for dot, (x, y) in enumerate(at)
        ),
        "</svg>",
    ]
    return "".join(parts)
