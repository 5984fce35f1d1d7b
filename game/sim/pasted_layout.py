"""Takes a pasted game out of its layout: a title, words below it, and the columns of a table."""

import csv
import re

LETTER = r"[^\W\d_]"
LABEL = r"(?:moves?|lines?|turn)"
COLOUR = r"(?:orange|blue)"
RESULT = re.compile(r"(?<![\d-])(?:1[ \t]*-[ \t]*0|0[ \t]*-[ \t]*1)\W*\Z")

_COLOUR_HEAD = re.compile(rf"\W*(?:{LABEL}\W+)?({COLOUR})(?:\W+{LABEL}| *\([^()]*\))?\W*", re.I)
_REMARKS_HEAD = re.compile(r"\b(?:remarks?|comments?|notes?)\b", re.I)
_WORD_AMONG_WORDS = re.compile(rf"(?<={LETTER} )(?:de|da|be|ce|[a-f]{{4,}})(?= \w)", re.I)
"""As in `Partie de lundi`, where `de` is no line."""


class Layout:
    """What looks like a move depends on `last_dot`, the letter of the board's last dot."""

    def __init__(self, last_dot: str) -> None:
        self._dot = dot = f"[A-{last_dot}]"
        self._move = re.compile(rf"\b(?:(?:{dot}{dot})+|{dot}\W+{dot}|\d *- *\d)\b", re.I)

    def moves_only(self, text: str) -> str:
        """Raises `csv.Error` if a table's quotation marks do not pair up."""
        return self._without_headings(self._without_columns(text))

    def _has_prose(self, text: str) -> bool:
        # A word with only one letter that is no dot may be mistyped moves, which must not vanish.
        words = re.findall(f"{LETTER}+", text.upper())
        return any(
            len(re.sub(self._dot, "", word)) > 1
            for word in words
            if not re.fullmatch(f"{LABEL}|{COLOUR}|to", word, re.I)
        )

    def _has_move(self, text: str) -> bool:
        def unless_word(found: re.Match[str]) -> str:
            stands_out = found[0].isupper() and not text.isupper()
            return found[0] if stands_out else ""

        if self._has_prose(text):
            text = _WORD_AMONG_WORDS.sub(unless_word, text)
        return bool(self._move.search(RESULT.sub("", text)))

    def _without_columns(self, text: str) -> str:
        rows = text.splitlines(keepends=True)
        for number, row in enumerate(rows):
            if self._has_move(row):
                break
            for between in ",;\t|":
                heads = [head.strip('" \r\n') for head in row.split(between)]
                below = rows[number + 1 :]
                if _is_table_head(heads) and any(between in each for each in below):
                    # Unless strict, a quote that is never closed hides every row after it.
                    cells = csv.reader(below, delimiter=between, strict=True)
                    colours = _colour_columns(heads)
                    return "\n".join(self._row_as_moves(heads, colours, each) for each in cells)
        return text

    def _row_as_moves(self, heads: list[str], colours: dict[int, str], cells: list[str]) -> str:
        """Writes each column's colour into its cells, so that an empty cell shifts no line."""
        kept = {
            column: cell
            for column, cell in enumerate(cells)
            if re.search(r"\w", cell) and not self._is_aside(heads, colours, column, cell)
        }
        if max(kept, default=0) >= len(heads):
            return ", ".join(kept.values())
        return ", ".join(f"{colours.get(column, '')} {cell}" for column, cell in kept.items())

    def _is_aside(self, heads: list[str], colours: dict[int, str], column: int, cell: str) -> bool:
        """Whether a cell is a remark, a date or the like. One that may be a move never is."""
        if column in colours:
            return False
        # A remark with a comma in it spills over the last column.
        head = heads[min(column, len(heads) - 1)]
        if _REMARKS_HEAD.search(head):
            return column > 0 or bool(colours) or self._has_prose(cell)
        if not colours:
            return False
        if head and column < len(heads):
            return self._has_prose(cell) or not re.search(LETTER, cell)
        return self._has_prose(cell) and not self._has_move(cell)

    def _without_headings(self, text: str) -> str:
        """Drops rows of words above and below the moves, and a title before a colon."""
        filler = r"(?:[^\w:]|moves?|lines?)*"

        def is_heading(row: str) -> bool:
            names_columns = bool(re.fullmatch(rf"[^:]*orange{filler}blue{filler}", row.lower()))
            return (self._has_prose(row) or names_columns) and not self._has_move(row)

        rows = [row for row in text.splitlines() if re.search(r"\w", row)]
        while rows and is_heading(rows[0]):
            del rows[0]
        while rows and is_heading(rows[-1]):
            del rows[-1]
        if not rows:
            return text
        title, _, rest = rows[0].partition(":")
        if is_heading(title) and not re.search(COLOUR, title, re.I):
            rows[0] = rest
        return "\n".join(rows)


def _colour_columns(heads: list[str]) -> dict[int, str]:
    """Empty unless each colour has one column."""
    named = {
        column: found[1].lower()
        for column, head in enumerate(heads)
        if (found := _COLOUR_HEAD.fullmatch(head))
    }
    return named if sorted(named.values()) == ["blue", "orange"] else {}


def _is_table_head(heads: list[str]) -> bool:
    has_remarks = len(heads) > 1 and any(map(_REMARKS_HEAD.fullmatch, heads))
    return has_remarks or bool(_colour_columns(heads))
