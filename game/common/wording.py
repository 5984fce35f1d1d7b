"""Puts names and lists into sentences, in the reader's language and direction."""

import unicodedata
from collections.abc import Iterable
from functools import reduce

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _


def isolated(name: str) -> str:
    """Keeps a name from reordering a sentence that runs the other way."""
    runs_leftwards = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if runs_leftwards or get_language_bidi() else name


def listed(items: Iterable[str]) -> str:
    """There must be at least one."""
    # Translators: the comma between the items of a list.
    pattern = _("%(earlier)s, %(next)s")
    return reduce(lambda earlier, item: pattern % {"earlier": earlier, "next": item}, items)


def in_halves(points: float) -> str:
    """A score in which a draw is half a point: 0, ½, 1, 1½."""
    whole, half = divmod(round(2 * points), 2)
    return f"{whole or ''}½" if half else str(whole)
