"""Lines and dots, as sentences name them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.common.wording import listed
from game.sim.lines import Line
from game.sim.notation import letters


def spelled(dots: Sequence[int]) -> str:
    # Word joiners keep a line's name from breaking at its dash.
    return letters(dots, "\u2060–\u2060")


def _joined(lines: Sequence[Line], pattern: str) -> str:
    *others, last = map(spelled, lines)
    return pattern % {"others": listed(others), "last": last} if others else last


def all_of(lines: Sequence[Line]) -> str:
    return _joined(lines, _("%(others)s and %(last)s"))


def one_of(lines: Sequence[Line]) -> str:
    return _joined(lines, _("%(others)s or %(last)s"))
