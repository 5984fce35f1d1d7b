"""The one search by name: what counts as the same letter, and where a word begins."""

import unicodedata

import regex

from game.names.keys import caseless, unaccented

_MOST_KEYS = _KEY_LENGTH = 40

# Letters that Arabic and Persian keyboards, and their writers, use for one another.
_ARABIC_LETTERS = str.maketrans("أإآٱةىیئؤک", "ااااهيييوك")
_UNREAD = regex.compile(r"[\u0591-\u05c7\u0640\u064b-\u065f\u0670\p{Variation_Selector}]")
"""Vowel points, which are seldom typed, and what only changes a letter's shape."""
_OTHER_DIGIT = regex.compile(r"[^\D0-9]")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(
    rf"[[{_UNSPACED}]&&\p{{L}}]\p{{M}}*|(?:[[\p{{L}}--[{_UNSPACED}]]\p{{M}}\p{{N}}])+",
    regex.VERSION1,
)
"""In a script that has no spaces, any letter may begin one."""


def _words(text: str) -> list[str]:
    if not text.isascii():
        text = _UNREAD.sub("", unaccented(caseless(text))).translate(_ARABIC_LETTERS)
        text = _OTHER_DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0], 0)), text)
    return _WORD.findall(text.lower())


def searchable(text: str) -> str:
    """Its letters and digits alone, so that "jose oneill" is "José O’Neill"."""
    return "".join(_words(text))


def as_key(text: str) -> bytes:
    """Bytes, because they sort alike on every database, whatever its collation."""
    return searchable(text)[:_KEY_LENGTH].encode()


def search_keys(name: str) -> list[bytes]:
    """The name from each of its words on. A search finds it by the start of any of these."""
    words = _words(name)
    starts = range(min(len(words), _MOST_KEYS))
    return ["".join(words[start:])[:_KEY_LENGTH].encode() for start in starts]
