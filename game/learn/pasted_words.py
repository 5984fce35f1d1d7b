"""Puts the words of a pasted game into English, which is all that the notation's reader knows.

A game may come from someone who uses another language, so all of the site's are read at once.
"""

import re
import unicodedata
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, pgettext

from game.play.views.variants import DESCRIPTIONS
from game.sim.notation import plain_characters
from game.sim.pasted_layout import LETTER
from game.sim.variants import EXACT_VARIANTS

_MARK = "[\u0300-\u036f\u064b-\u065f]"
"""Accents and Arabic vowel marks, which people leave out."""


def _phrases_by_english_word() -> dict[str, str]:
    """In the active language, with commas between the phrases that mean the same."""
    return {
        **{name: str(DESCRIPTIONS[name].name) for name in EXACT_VARIANTS},
        "orange": gettext("Orange") + "," + pgettext("words in a pasted game", "orange lines"),
        "blue": gettext("Blue") + "," + pgettext("words in a pasted game", "blue lines"),
        "move": pgettext("words in a pasted game", "move, moves, line, lines, turn"),
        "remark": pgettext("words in a pasted game", "remark, remarks, comment, comments"),
    }


def _pattern(phrase: str) -> str:
    bare = re.sub(_MARK, "", unicodedata.normalize("NFD", phrase.strip()))
    spelled = "".join("[- ]+" if each == " " else f"{re.escape(each)}{_MARK}*" for each in bare)
    is_written_without_spaces = unicodedata.east_asian_width(bare[0]) == "W"
    return spelled if is_written_without_spaces else f"(?<!{LETTER}|{_MARK}){spelled}(?!{LETTER})"


@cache
def _vocabulary() -> tuple[re.Pattern[str], list[str]]:
    """A pattern with a group for each phrase, and the English for each group."""
    english: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for word, phrases in _phrases_by_english_word().items():
                english |= dict.fromkeys(re.findall(r"\w[^,]*", plain_characters(phrases)), word)
    longest_first = sorted(english, key=len, reverse=True)
    pattern = "|".join(f"({_pattern(phrase)})" for phrase in longest_first)
    return re.compile(pattern, re.IGNORECASE), [english[phrase] for phrase in longest_first]


def in_english(text: str) -> str:
    # What the pages themselves send need not wait for every catalogue to load.
    if re.fullmatch("[A-H -]*", text):
        return text
    pattern, words = _vocabulary()
    decomposed = unicodedata.normalize("NFD", plain_characters(text))
    return pattern.sub(lambda found: f" {words[(found.lastindex or 1) - 1]} ", decomposed)
