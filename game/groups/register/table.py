"""Text as rows of tidy cells."""

import csv
import io
from typing import NamedTuple

import regex
from django.utils.translation import gettext as _

from game.common.refusal import Refusal

LONGEST_REGISTER = 50_000
_LONGEST_CELL = 200
"""Well above a name. The rest is cut before anything composes its accents."""
_MOST_ROWS = 1_000
_MOST_COLUMNS = 60

_SEPARATORS = "\t;|,؛،，、"
"""Of two that split as many rows, the earlier wins: a name may hold a comma."""
_EXCELS_HINT = regex.compile(r'\A"?sep=."?[\r\n]+')
_QUOTED = regex.compile('"[^"]*"')
_UNSEEN = regex.compile("[\ufeff\u200b\u00ad\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\x1a]")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_table(text: str) -> tuple[list[Row], str]:
    """The rows that are not empty, and what separates their cells."""
    if "\0" in text:
        raise unreadable()
    text = _EXCELS_HINT.sub("", _UNSEEN.sub("", text))
    lines = _QUOTED.sub("", text).splitlines()
    separator = max(_SEPARATORS, key=lambda each: sum(each in line for line in lines))
    return _split(text, separator), separator


def unreadable() -> Refusal:
    problem = _(
        "Some letters in that file cannot be read. Save it as “CSV UTF-8”, or copy the names from "
        "your spreadsheet and paste them."
    )
    return Refusal("bad_request", problem)


def _split(text: str, separator: str) -> list[Row]:
    try:
        return _rows(text, separator)
    except csv.Error:
        # A stray quotation mark would swallow the rows below it.
        return _rows(text.replace('"', ""), separator)


def _rows(text: str, separator: str) -> list[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows = []
    for cells in reader:
        tidy = [" ".join(cell.split())[:_LONGEST_CELL] for cell in cells]
        if any(regex.search(r"[\p{L}\p{N}\ufffd]", cell) for cell in tidy):
            rows.append(Row(reader.line_num, tidy))
        if len(rows) > _MOST_ROWS or (len(rows) > 1 and len(rows[-1].filled) > _MOST_COLUMNS):
            problem = _("That table is too large for one class. Paste only its pupils’ names.")
            raise Refusal("bad_request", problem)
    return rows
