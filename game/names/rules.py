"""The one validator for every name that a person can choose."""

import unicodedata
from collections.abc import Container
from functools import cache

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.names.keys import caseless, lookalike, loose_lookalike, unaccented
from game.names.search import searchable

MAX_NAME_LENGTH = 40

_RESERVED = (
    *("The AI", "Admin", "Administrator", "Moderator", "Staff", "Six Dots", "6 Dots"),
    *("Anonymous", "Anonimo", "Anonyme", "Anonym", "匿名", "مجهول"),
    *("Moderador", "Moderateur", "Administrador", "Administrateur", "管理员", "المشرف"),
)
_DIRECTION_CONTROLS = regex.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_BLANK_GLYPHS = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159")
_HIDDEN = regex.compile(r"[\p{C}\p{Variation_Selector}]")
_SHAPING = regex.compile(
    # Persian, Indic and Japanese names need a joiner or a selector to shape the letter before.
    r"(?<=[[\p{L}\p{M}\p{S}]--[\x00-\u0590]])([\u200c\u200d\u180e\p{Variation_Selector}])(?!\1)"
    # So do emoji: one drawn in colour, a keycap, and the flag of Scotland or Wales.
    r"|(?<=\p{Extended_Pictographic})\ufe0f|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    r"|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{5}\U000e007f"
    # Unicode keeps room for future emoji, which phones may learn before this server does.
    r"|[\p{Extended_Pictographic}&&\p{Cn}]",
    regex.VERSION1,
)
_TICKS = frozenset("✓✔☑✅√🗸🗹")
_STACKED_MARKS = regex.compile(r"[\p{Mn}\p{Me}]{5}")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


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


def numbered_if_taken(name: str, taken: Container[str]) -> str:
    """Sam Lee, or else Sam Lee (2). `taken` holds caseless names."""
    free, number = name, 1
    while caseless(free) in taken:
        number += 1
        ending = f" ({number})"
        free = name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending
    return free


def too_long_message() -> str:
    message = ngettext(
        "That name is too long. Use at most %(most)d character.",
        "That name is too long. Use at most %(most)d characters.",
        MAX_NAME_LENGTH,
    )
    return message % {"most": MAX_NAME_LENGTH}


def _problem_with(name: str) -> str | None:
    if not name:
        return _("Type a name first.")
    if len(name) > MAX_NAME_LENGTH:
        return too_long_message()
    if _DIRECTION_CONTROLS.search(name):
        return _("That name holds a character that flips the direction of text. Type it afresh.")
    if _BLANK_GLYPHS.intersection(name) or _HIDDEN.search(_SHAPING.sub("", name)):
        return _("That name holds an invisible character. Type it afresh.")
    if not _LETTER_OR_DIGIT.search(name) or not lookalike(name):
        return _("A name needs at least one letter or digit.")
    if _STACKED_MARKS.search(name):
        return _("That name piles too many accents on one letter.")
    if _TICKS.intersection(name):
        return _("A tick looks like the badge of an account. Leave it out.")
    if _is_reserved(name):
        return _("That name is reserved, or looks like one that is. Add to it or choose another.")
    return None


def _is_reserved(name: str) -> bool:
    # Al is a name, though it looks like AI. Pages mark the AI with more than its name.
    if lookalike(name) == lookalike("AI") and searchable(name) != "al":
        return True
    disguised = (name, unaccented(name).rstrip("0123456789"))
    return not _reserved_looks(settings.SITE_NAME).isdisjoint(map(loose_lookalike, disguised))


@cache
def _reserved_looks(site_name: str) -> frozenset[str]:
    sites = ("Six Dots", site_name)
    titles = {
        *_RESERVED,
        *(f"{site} {title}" for site in sites for title in ("", "AI", *_RESERVED)),
    }
    return frozenset(map(loose_lookalike, titles))
