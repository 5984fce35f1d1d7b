"""An event's standings and games as CSV files."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import starmap
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.dates import MONTHS, WEEKDAYS

from game.common.downloads import Row, Separator
from game.events.places import Place
from game.events.queries import Roster
from game.events.results import games_for, standings_for
from game.models.columns import read_moves
from game.names.keys import unaccented
from game.play.queries.games import games_to_export
from game.play.state import seat_name
from game.referee.match import Match
from game.sim.notation import letters
from game.sim.variants import VARIANTS

COLUMNS = ("name", "rank", "wins", "losses", "points", "finished")
GAME_COLUMNS = (
    *("game", "ended", "first", "second", "winner", "reason", "void"),
    *("lines", "colours", "round"),
)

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


def _as_number(points: float, separator: Separator) -> float | str:
    """Where columns are split by semicolons, a half is 0,5."""
    if points == int(points):
        return int(points)
    return str(points).replace(".", ",") if separator == "semicolon" else points


def results_table(roster: Roster, reader: int | None, separator: Separator) -> list[Row]:
    """A column that cannot apply to this event is left out."""
    table = roster.table
    more: dict[str, Callable[[Place], float | str]] = {}
    if table or roster.event.variant not in VARIANTS:
        more["draws"] = lambda place: place.draws
    if table:
        more["seed"] = lambda place: place.seed or ""
        more["withdrawn"] = lambda place: int(place.is_withdrawn)
    if table and table.tie_breaks:
        breaks = defaultdict(lambda: (0.0, 0.0), table.tie_breaks)
        more["tie_break_1"] = lambda place: _as_number(breaks[place.id][0], separator)
        more["tie_break_2"] = lambda place: _as_number(breaks[place.id][1], separator)
    rows = (
        (
            *(as_text(name), rank or "", place.wins, place.losses),
            _as_number(place.points, separator),
            " ".join(roster.finished.get(place.id, [])),
            *(column(place) for column in more.values()),
        )
        for rank, name, place in standings_for(roster, reader)
    )
    return [(*COLUMNS, *more), *rows]


def games_table(roster: Roster, reader: int | None) -> Iterator[Row]:
    finished = games_for(roster, reader).filter(status="finished")
    yield GAME_COLUMNS
    yield from starmap(_game_row, games_to_export(finished, "finished_at", "pk"))


def _game_row(match: Match, stored: Any) -> Row:
    moves = read_moves(stored["moves"])
    return (
        as_text(match.id),
        stored["finished_at"].isoformat(timespec="seconds"),
        *(as_text(seat_name(seat)) for seat in match.seats),
        {None: "draw", 0: "second", 1: "first"}[match.loser],
        stored["reason"],
        int(bool(match.is_void)),
        " ".join(letters(move[:2]) for move in moves),
        " ".join(str(move[2]) for move in moves),
        match.terms.event_round or "",
    )
