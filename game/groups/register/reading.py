"""Which rows of a register are pupils, and which columns hold their names."""

from collections.abc import Callable, Sequence
from statistics import median_high
from typing import NamedTuple

import regex

from game.groups.register.table import Row, read_table, unreadable
from game.groups.register.words import is_tick_or_sex, opens_as_title, reads_as_title, role_of

_ROWS_ABOVE_HEADER = 15
_NUMBERING = regex.compile(r"^(?:[#(（]?\d{1,3}(?:\s*[.)）:、．ºª°\-–]+|\s)|[-–•*·])\s*(?=\D)")
_EMAIL = regex.compile(r"\s*[<(]?\S+@\S+\.\S+")
_LETTER = regex.compile(r"[\p{L}\ufffd]")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}]+")


class Line(NamedTuple):
    number: int
    name: str
    """As it was written. It may not be fit for use."""


class Column(NamedTuple):
    number: int
    sample: str
    is_chosen: bool


class Reading(NamedTuple):
    lines: list[Line]
    left_out: list[str]
    """Titles, totals and rows with no name, so that the teacher sees that nobody is missing."""
    columns: list[Column]
    """Those that hold words. If none is chosen, the register does not say which are the names."""


def read_register(text: str, chosen: Sequence[int] = ()) -> Reading:
    """`chosen` are the columns of the names, if the teacher has said."""
    rows, separator = read_table(text)
    if _is_running_list(rows, separator):
        rows = [Row(row.line, [cell]) for row in rows for cell in row.filled]
    header = _find_header(rows)
    if _commas_are_in_names(text, rows, header, separator):
        rows = [Row(row.line, [", ".join(row.filled)]) for row in rows]
    body = rows
    if header:
        body = [row for row in rows[rows.index(header) :] if row.cells != header.cells]
    body = _without_titles(body, has_header=header is not None)
    width = max((len(row.cells) for row in body), default=0)
    worded = [each for each in range(width) if _mostly(body, each, _LETTER.search)]
    guess = (header and _named_by(header, worded)) or _named_by_looks(body, worded)
    used = guess if not chosen or set(chosen) == set(guess) else sorted(set(chosen) & set(worded))
    lines = [Line(row.line, name) for row in body if (name := _name_in(row, used))]
    if any("\ufffd" in line.name for line in lines):
        raise unreadable()
    taken = {line.number for line in lines}
    others = [row for row in rows if row.line not in taken and row is not header]
    left_out = [" ".join(row.filled) for row in others] if used else []
    return Reading(lines, left_out, [_column(body, each, each in used) for each in worded])


def _column(rows: list[Row], number: int, is_chosen: bool) -> Column:
    cells = [row.cell(number) for row in rows if row.cell(number)]
    return Column(number, " · ".join(cells[:3]), is_chosen)


def _mostly(rows: list[Row], column: int, holds: Callable[[str], object]) -> bool:
    cells = [row.cell(column) for row in rows if row.cell(column)]
    return 2 * sum(bool(holds(cell)) for cell in cells) > len(cells)


def _is_name(cell: str) -> bool:
    return not (regex.search(r"[\d@]", _NUMBERING.sub("", cell)) or is_tick_or_sex(cell))


def _is_running_list(rows: list[Row], separator: str) -> bool:
    """Names on one line, or on several of which all but the last end with the separator."""
    cells = [_EMAIL.sub("", cell) for row in rows for cell in row.filled]
    if not all(map(_LETTER.search, cells)) or _find_header(rows):
        return False
    if len(rows) == 1:
        # Two cells that were copied from a spreadsheet are one pupil's two names.
        return separator != "\t" or len(cells) > 2
    runs_on = all(not row.cells[-1] for row in rows[:-1]) and bool(rows and rows[-1].cells[-1])
    return runs_on and len(rows[-1].cells) < len(rows[0].cells)


def _commas_are_in_names(text: str, rows: list[Row], header: Row | None, separator: str) -> bool:
    """As in "Lovelace, Ada". A spreadsheet writes no space after its commas."""
    is_one_column = header is None or len(header.cells) == 1
    are_typed = separator == "," and not regex.search(r",\S", text)
    are_pairs = all(len(row.filled) <= 2 for row in rows)
    are_names = all(_mostly(rows, column, _is_name) for column in (0, 1))
    return is_one_column and are_typed and are_pairs and are_names


def _find_header(rows: list[Row]) -> Row | None:
    """The row with the most headings, one of them a name's. A title may be just "Pupils"."""

    def weight(row: Row) -> tuple[int, int]:
        roles = [role for cell in row.filled if (role := role_of(cell))]
        return (len(roles), len(row.filled)) if set(roles) - {"other"} else (0, 0)

    best = max(rows[:_ROWS_ABOVE_HEADER], key=weight, default=None)
    if best and weight(best)[0]:
        return best
    return _header_by_looks(rows)


def _header_by_looks(rows: list[Row]) -> Row | None:
    """In a language that we lack: words at the top of a column of numbers, dates or emails."""
    full = [row for row in rows if len(row.filled) > 1]
    for column, cell in enumerate(full[0].cells if len(full) > 2 else ()):
        below = [row.cell(column) for row in full[1:]]
        is_data = all("@" in each or (each and not _LETTER.search(each)) for each in below)
        if is_data and cell and not regex.search(r"[\d@]", cell):
            return full[0]
    return None


def _without_titles(rows: list[Row], *, has_header: bool) -> list[Row]:
    """A row is one only if it stands out: a whole class may be called Pupil 1 to Pupil 30."""
    if not rows:
        return rows
    usual_width = median_high(len(row.filled) for row in rows)
    is_numbered = _mostly(rows, 0, _NUMBERING.match)
    titled_columns = {
        each for each in set(map(_first_filled, rows)) if _mostly(rows, each, _is_title)
    }

    def stands_out(row: Row) -> bool:
        if is_numbered and _NUMBERING.match(row.cell(0)):
            return False
        is_lone = len(row.filled) == 1 and usual_width > 2
        if row is rows[0] and not has_header and (is_numbered or is_lone):
            return True
        has_more = len(row.filled) >= usual_width > 1 and any(map(_LETTER.search, row.filled[1:]))
        is_odd = _is_title(row.filled[0]) and _first_filled(row) not in titled_columns
        return is_odd and not has_more

    plain = [row.line for row in rows if not stands_out(row)] or [0]
    return [
        row
        for row in rows
        if row.line in plain
        or (plain[0] < row.line < plain[-1] and not opens_as_title(row.filled[0]))
    ]


def _first_filled(row: Row) -> int:
    return row.cells.index(row.filled[0])


def _is_title(cell: str) -> bool:
    return bool(_LETTER.search(cell)) and reads_as_title(_EMAIL.sub("", cell))


def _named_by(header: Row, worded: list[int]) -> list[int]:
    """The given name's column first."""
    first: dict[str | None, int] = {role_of(header.cell(each)): each for each in reversed(worded)}
    for roles in (("given", "family"), ("given", "name"), ("name", "family")):
        if all(role in first for role in roles):
            return [first[role] for role in roles]
    return [first[role] for role in ("name", "given", "family") if role in first][:1]


def _named_by_looks(rows: list[Row], worded: list[int]) -> list[int]:
    """One column of names, or two halves of them side by side. Anything else is not guessed."""
    if len(worded) == 1:
        return worded

    def is_varied_and_full(column: int) -> bool:
        cells = [row.cell(column) for row in rows if row.cell(column)]
        return 2 * len(cells) > len(rows) and (len(cells) < 4 or len(set(cells)) > 1)

    found = [each for each in worded if is_varied_and_full(each) and _mostly(rows, each, _is_name)]
    are_whole = all(_mostly(rows, each, lambda cell: " " in cell) for each in found)
    are_halves = len(found) == 2 and found[1] == found[0] + 1 and not are_whole
    return found if len(found) == 1 or are_halves else []


def _name_in(row: Row, columns: list[int]) -> str:
    cells = (_EMAIL.sub("", _NUMBERING.sub("", row.cell(each))).strip(" ,;") for each in columns)
    parts = dict(zip(columns, cells, strict=True))
    if all(map(_UNSPACED.fullmatch, parts.values())):
        # Chinese, Japanese and Korean names are written as the register has them, with no space.
        return "".join(parts[each] for each in sorted(parts))
    given, *rest = (*parts.values(), "")
    # A column called Name may already hold the surname that stands beside it.
    whole = next((each for each in (given, *rest) if _holds_all(each, given, *rest)), "")
    name = whole or " ".join(filter(None, parts.values()))
    return name if _LETTER.search(name) else ""


def _holds_all(name: str, *parts: str) -> bool:
    return " " in name and all(f" {part} " in f" {name} " for part in parts if part)
