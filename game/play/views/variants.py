"""The variants as players read about them."""

from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.sim.notation import letters
from game.sim.variants import (
    BIG,
    CLASSIC,
    SHARED_COLOURS,
    THREE_PLAYERS,
    TWO_LINES,
    TWO_SEAT_VARIANTS,
    Variant,
)


class Description(NamedTuple):
    variant: Variant
    name: Promise | str
    rule: Promise | str
    length: Promise | str
    picture: str
    """Lines for the `diagram` tag."""
    caution: Promise | str = ""
    """For where there is no room for the rule."""
    aim: Promise | str = ""
    """The goal and the shape, of a board that has no name of its own."""


DESCRIPTIONS = {
    each.variant.id: each
    for each in (
        Description(
            CLASSIC,
            _("Classic"),
            _("Take turns to join two dots. Close a triangle of your own and you lose."),
            _("2 minutes"),
            "AC0 BE1 CD0 DF1 AE0",
        ),
        Description(
            TWO_LINES,
            _("Two lines"),
            _("Draw two lines each turn. The second player nearly always wins."),
            _("2 minutes"),
            "AB0 ED0 FC1 BD1",
            _("Second player nearly always wins"),
        ),
        Description(
            THREE_PLAYERS,
            _("Three players"),
            _("On 17 dots, the first to close their own triangle loses. The other two win."),
            _("15 minutes"),
            "AH0 CL1 FP2 DK0 GN1 BJ2",
        ),
        Description(
            SHARED_COLOURS,
            _("Shared colours"),
            _("Draw in any of three colours. Close a one-colour triangle and you lose."),
            _("15 minutes"),
            "AG0 AL0 CJ1 CO1 FM2 FQ2",
        ),
        Description(
            BIG,
            _("Big board"),
            _("On 18 dots triangles are fine, but fully joining four dots loses."),
            _("20 minutes"),
            "AF0 AJ0 AO0 FJ0 FO0 JO0 CL1 HQ1",
        ),
    )
}
"""Of the variants that have names of their own. `describe` knows every board."""
FOR_TWO = [DESCRIPTIONS[name] for name in TWO_SEAT_VARIANTS]

_AIMS = {
    ("avoid", "triangle"): _("Avoid a triangle"),
    ("avoid", "square"): _("Avoid a square"),
    ("avoid", "path"): _("Avoid a path"),
    ("avoid", "star"): _("Avoid a star"),
    ("avoid", "four"): _("Avoid four joined dots"),
    ("make", "triangle"): _("Make a triangle"),
    ("make", "square"): _("Make a square"),
    ("make", "path"): _("Make a path"),
    ("make", "star"): _("Make a star"),
    ("make", "four"): _("Make four joined dots"),
}
_SHAPES = {
    "triangle": _("The shape is a triangle."),
    "square": _("The shape is a loop of four lines."),
    "path": _("The shape is a path through four dots."),
    "star": _("The shape is three lines from one dot."),
    "four": _("The shape is four dots with all six lines."),
}
_GOALS = {
    # Translators: in these four, "it" is "the shape" of the sentence before.
    ("avoid", False): _("Complete it in your own colour and you lose."),
    ("make", False): _("Complete it in your own colour and you win."),
    ("avoid", True): _("You share one pen. Whoever completes it loses."),
    ("make", True): _("You share one pen. Whoever completes it wins."),
}


def describe(variant: Variant) -> Description:
    """In the active language."""
    if variant.id in DESCRIPTIONS:
        return DESCRIPTIONS[variant.id]
    shape, has_one_pen = variant.shape.id, variant.shares_colours
    aim = _AIMS[variant.goal, shape]
    # Translators: a board's name. `aim` is like "Avoid a square", and `dots` is 4 to 8.
    name = gettext("%(aim)s, %(dots)d dots")
    if has_one_pen:
        name = gettext("%(aim)s, %(dots)d dots, one pen")
    return Description(
        variant,
        name % {"aim": aim, "dots": variant.dots},
        f"{_SHAPES[shape]} {_GOALS[variant.goal, has_one_pen]}",
        _("2 minutes") if variant.dots <= CLASSIC.dots else _("5 minutes"),
        _picture_of_shape(variant),
        aim=aim,
    )


def _picture_of_shape(variant: Variant) -> str:
    shape = variant.shape
    corners = [corner * variant.dots // shape.dots for corner in range(shape.dots)]
    return " ".join(f"{letters(side)}0" for side in shape.lines_on(corners))


def rules_for_browser(variant: Variant) -> dict[str, Any]:
    about = describe(variant)
    return {
        "id": variant.id,
        "name": about.name,
        **({"rule": about.rule} if about.aim else {}),
        "dots": variant.dots,
        "shape": variant.shape.id,
        "goal": variant.goal,
        "isLarge": variant.is_large,
        "hasExactAnalysis": variant.has_exact_analysis,
        "colours": variant.colours,
        "linesPerTurn": variant.lines_per_turn,
        "sharesColours": variant.shares_colours,
    }
