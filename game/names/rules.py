"""The one validator for every name that a person can choose."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.names.keys import lookalike, unaccented

MAX_NAME_LENGTH = 40

_RESERVED = (
    *("AI", "The AI", "Admin", "Administrator", "Moderator", "Staff", "Six Dots", "6 Dots"),
    "Anonymous",
)
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_BLANK_GLYPHS = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159")
_JOINERS = frozenset("\u200c\u200d\u180e")
_TICKS = frozenset("✓✔☑✅√🗸🗹")
_MOST_STACKED_MARKS = 4


def clean_name(typed: str) -> str:
    """The name as it is stored. Refuses with `bad_name` and the reason."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if problem := _problem_with(name):
        raise Refusal("bad_name", problem)
    return name


def validate_name(typed: str) -> None:
    """`clean_name` for a model field."""
    try:
        clean_name(typed)
    except Refusal as refusal:
        raise ValidationError(refusal.message) from None


def _problem_with(name: str) -> str | None:
    if not name:
        return _("Type a name first.")
    if len(name) > MAX_NAME_LENGTH:
        message = _("That name is too long. Use at most %(most)d characters.")
        return message % {"most": MAX_NAME_LENGTH}
    if _DIRECTION_CONTROLS.search(name):
        return _("That name holds a character that flips the direction of text. Type it afresh.")
    if any(_is_invisible(name, index) for index in range(len(name))):
        return _("That name holds an invisible character. Type it afresh.")
    if not any(char.isalnum() for char in name) or not lookalike(name):
        return _("A name needs at least one letter or digit.")
    stacking = "".join("^" if unicodedata.category(char) in ("Mn", "Me") else " " for char in name)
    if "^" * (_MOST_STACKED_MARKS + 1) in stacking:
        return _("That name piles too many accents on one letter.")
    if _TICKS.intersection(name):
        return _("A tick looks like the badge of an account. Leave it out.")
    if _is_reserved(name):
        return _("That name is reserved, or looks like one that is. Add to it or choose another.")
    return None


def _is_invisible(name: str, index: int) -> bool:
    char = name[index]
    if char in _JOINERS or "VARIATION SELECTOR" in unicodedata.name(char, ""):
        # Persian, Indic and Japanese names need these, where they shape the letter before.
        before = name[index - 1] if index else " "
        return before <= "\u0590" or before == char or unicodedata.category(before)[0] not in "LMS"
    return char in _BLANK_GLYPHS or unicodedata.category(char)[0] == "C"


def _is_reserved(name: str) -> bool:
    key = lookalike(name)
    titles = {lookalike(title) for title in _RESERVED}
    titles |= {lookalike(f"Six Dots {title}") for title in _RESERVED}
    # Accents and a number disguise a long word; on two letters they make a name, such as Ái.
    bare = lookalike(unaccented(name).rstrip("0123456789"))
    return key in titles or (bare in titles and bare != lookalike("AI"))
