"""An event's results as a CSV file."""

import re
import unicodedata
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.dates import MONTHS, WEEKDAYS

from game.common.downloads import Separator, as_csv
from game.events.queries import Roster
from game.events.results import standings_for
from game.names.keys import unaccented

COLUMNS = ("name", "rank", "wins", "losses", "points", "finished")

_FORMULA_STARTS = tuple("=+-@'#")
_TRUTH_VALUES = frozenset(
    ("true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "verdadeiro", "falso")
)
_BESIDE_NUMBERS = frozenset(("am", "pm", "e", "t", "z", "de", *"年月日时分秒"))
"""As in 3 pm, 1e5, 2027-01-05T10:00Z, 5 de mayo and 5月5日."""
_SHORT_TIME_OR_MONEY = re.compile(r"(?<=\d )[ap]$|^r\$")
_WORD = re.compile(r"[^\W\d_]+")


@cache
def _calendar_words() -> frozenset[str]:
    """Months and weekdays in each of the site's languages, whole or shortened."""
    words: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for name in (*MONTHS.values(), *WEEKDAYS.values()):
                words.update(_words_in(str(name)))
    return frozenset(words | {word[:end] for word in words for end in range(3, len(word))})


def _words_in(text: str) -> list[str]:
    return _WORD.findall(unaccented(text).casefold())


def as_text(name: str) -> str:
    """Marks what a spreadsheet would read as a formula, number, date, time or truth value."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    words = set(_words_in(_SHORT_TIME_OR_MONEY.sub("", plain)))
    is_value = any(map(str.isdigit, plain)) and words - _BESIDE_NUMBERS <= _calendar_words()
    is_risky = is_value or plain.startswith(_FORMULA_STARTS) or plain in _TRUTH_VALUES
    return f"'{name}" if is_risky else name


def results_csv(roster: Roster, host: int | None, separator: Separator) -> bytes:
    rows = (
        (
            *(as_text(name), rank or "", place.wins, place.losses, place.points),
            " ".join(roster.finished.get(place.id, [])),
        )
        for rank, name, place in standings_for(roster, host)
    )
    return as_csv([COLUMNS, *rows], separator)
