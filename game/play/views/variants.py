"""The variants as players read about them."""

from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from game.sim.variants import BIG, CLASSIC, SHARED_COLOURS, THREE_PLAYERS, TWO_LINES, Variant


class Description(NamedTuple):
    variant: Variant
    name: Promise | str
    rule: Promise | str
    length: Promise | str
    picture: str
    """Lines for the `diagram` tag."""
    caution: Promise | str = ""
    """For where there is no room for the rule."""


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


def rules_for_browser(variant: Variant) -> dict[str, Any]:
    return {
        "id": variant.id,
        "name": DESCRIPTIONS[variant.id].name,
        "dots": variant.dots,
        "shape": variant.shape.id,
        "isLarge": variant.is_large,
        "hasExactAnalysis": variant.has_exact_analysis,
        "colours": variant.colours,
        "linesPerTurn": variant.lines_per_turn,
        "sharesColours": variant.shares_colours,
    }
