"""Whether a name should wait for a moderator.

Words are matched whole, so Scunthorpe and Yamashita pass. Reports catch what the list misses.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

import regex

from game.names.keys import latinised, unaccented

_DISGUISES = {
    "a": "a4@*",
    "b": "b8",
    "e": "e3*",
    "g": "g9",
    "i": "i1!l*",
    "l": "l1",
    "o": "o0*",
    "s": "s5$",
    "t": "t7",
    "u": "uv*",
}
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_GAP = r"[\W_]{0,3}"
# Arabic's vowel marks and the stroke that stretches a word, and two letters with two spellings.
_PLAIN_ARABIC = dict.fromkeys([0x640, *range(0x64B, 0x653)]) | str.maketrans("ةى", "هي")


def looks_offensive(name: str) -> bool:
    readings = (name, _CAMEL_HUMP.sub(" ", name))
    in_latin = any(_pattern().search(unaccented(latinised(reading))) for reading in readings)
    return in_latin or bool(_other_scripts_pattern().search(_plain(name)))


def compile_word_filter() -> None:
    """It takes 0.1 s, which the first name would otherwise spend holding the database's lock."""
    _pattern()
    _other_scripts_pattern()


def _words() -> list[str]:
    lines = Path(__file__).with_name("offensive.txt").read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile("|".join(_word_pattern(word) for word in _words() if word.isascii()))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_ARABIC)


@cache
def _other_scripts_pattern() -> regex.Pattern[str]:
    patterns = (
        _GAP.join(word)
        if regex.match(r"\p{Han}", word)
        else rf"(?<!\p{{L}})(?:ال)?{word}(?!\p{{L}})"
        for word in map(_plain, _words())
        if not word.isascii()
    )
    return regex.compile("|".join(patterns))


def _word_pattern(word: str) -> str:
    """The word with its letters stretched or disguised, or else spelled out with gaps."""
    letters = word.strip("*")
    runs = [(_any_of(letter), len(list(run))) for letter, run in groupby(letters)]
    # Doubling one letter of a short word often makes a surname, such as Rappe.
    stretch = 2 if "*" in word else 3
    stretched = "".join(f"(?:{any_of}{{{run}}}|{any_of}{{{stretch},6}})" for any_of, run in runs)
    spelled = _GAP.join(map(_any_of, letters))
    start = "" if word.startswith("*") else "(?<![a-z])"
    end = "" if word.endswith("*") else "s?(?![a-z])"
    # Gaps must start at once, or two short names side by side could spell a word.
    apart = rf"(?<![a-z])(?=.[\W_]+.[\W_]){spelled}(?![a-z])"
    # Digits alone are a number, not a disguise.
    return rf"{start}(?![\d*]{{{len(letters)}}}){stretched}{end}|{apart}"


def _any_of(letter: str) -> str:
    return f"[{re.escape(_DISGUISES.get(letter, letter))}]"
