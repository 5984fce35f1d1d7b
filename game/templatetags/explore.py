"""The board picker, for any form."""

from typing import Any

from django import template

from game.learn.explore.picker import full_id, kind_of, parts_of, shape_options
from game.play.views.variants import describe
from game.sim.shapes import Shape
from game.sim.variants import BOARDS, Variant, board

register = template.Library()


@register.inclusion_tag("explore/picker.html")
def board_picker(chosen: Variant | None = None, with_rule: bool = True) -> dict[str, Any]:
    """It brings its own script and styles, and gives its form the field `board`."""
    usual = board(7)
    if not chosen or chosen.id not in BOARDS:
        chosen = usual
    alike = [each for each in BOARDS.values() if with_rule and each.dots == usual.dots]
    return {
        "board": full_id(chosen),
        "parts": parts_of(chosen),
        "rules": {kind_of(each): describe(each).rule for each in alike},
    }


@register.inclusion_tag("explore/option.svg")
def shape_picture(shape: Shape) -> dict[str, Any]:
    return {"option": shape_options()[shape.id]}
