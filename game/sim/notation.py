"""Games as short text, like `AB CD AC`, for variants in which each seat owns a colour."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from game.sim.lines import Line
from game.sim.position import Fault, IllegalMove, Position
from game.sim.variants import CLASSIC, TWO_LINES, Variant

NotationFault = Fault | Literal["unreadable", "mixed", "out_of_turn"]

_COLOURS = ("orange", "blue")
_DASHES = re.compile("[‐-―−→ـ]")
_PUNCTUATION = str.maketrans("،、؛。", ",,;.")
_LETTER = r"[^\W\d_]"
_JOIN = r"[ \t]*(?:-+>?|[ \t]to[ \t])[ \t]*"
_VARIANT = re.compile(r"\b(?:(?P<two>(?:two|2)[- ]lines)|classic)\b", re.IGNORECASE)
_RESULT = re.compile(r"(?<![\d-])(?:1[ \t]*-[ \t]*0|0[ \t]*-[ \t]*1)\W*\Z")
_COLUMN_HEADS = re.compile(
    r"""^(?P<before>.*?)\b(?P<first>orange|blue)[" ]*(?P<between>[,;\t|])
    [" ]*(?!(?P=first))(?P<second>orange|blue)[^\w\n]*$""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_TOKEN = re.compile(
    rf"""
      (?P<numbers>(?:(?<!\w)-)?\d+[ \t]*-[ \t]*\d+)
    | (?P<count>\d+)
    | (?P<colour>(?:orange|blue)(?!{_LETTER}))
    | (?P<label>(?:moves?|lines?|turn)(?!{_LETTER}))
    | (?P<muddle>{_LETTER}+\d+(?![\d.):]))
    | (?P<pair>{_LETTER}(?:{_JOIN}|[ \t,;"]+(?!{_LETTER}{_JOIN})){_LETTER}(?!{_LETTER}))
    | (?P<word>{_LETTER}+)
    """,
    re.VERBOSE | re.IGNORECASE,
)


class _TypedLine(NamedTuple):
    text: str
    dots: Line
    colour: int | None
    """The colour that was written beside it."""


class BadNotation(ValueError):
    """Move `number`, counted from 1 and typed as `text`, cannot be read or played."""

    def __init__(self, fault: NotationFault, number: int, text: str) -> None:
        super().__init__(fault, number, text)
        self.fault = fault
        self.number = number
        self.text = text


def letters(dots: Iterable[int], between: str = "") -> str:
    return between.join(chr(ord("A") + dot) for dot in dots)


def write_game(position: Position, between: str = " ") -> str:
    return between.join(letters(move[:2]) for move in position.moves)


def named_variant(text: str) -> Variant | None:
    named = _VARIANT.search(plain_characters(text))
    return named and (TWO_LINES if named["two"] else CLASSIC)


def read_game(variant: Variant, text: str) -> Position:
    """Takes a game as people type or paste it; docs/learn.md lists how. Raises `BadNotation`."""
    position = Position.start(variant)
    labelled = _with_columns_labelled(_VARIANT.sub(" ", plain_characters(text)))
    moves_only = _without_headings(labelled, variant.dots)
    for line in _in_playing_order(list(_typed_lines(moves_only, variant.dots)), variant):
        if line.colour not in (None, position.turn):
            raise BadNotation("out_of_turn", position.ply + 1, line.text)
        try:
            position = position.play(*line.dots)
        except IllegalMove as illegal:
            raise BadNotation(illegal.fault, position.ply + 1, line.text) from None
    return position


def plain_characters(text: str) -> str:
    """With ASCII for full-width letters, and for any script's digits, dashes and commas."""
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    narrow = unicodedata.normalize("NFKC", visible).translate(_PUNCTUATION)
    return _DASHES.sub("-", re.sub(r"\d", lambda digit: str(int(digit[0])), narrow))


def _with_columns_labelled(text: str) -> str:
    """Writes each column's colour into its cells, so that an empty cell shifts no line."""
    heads = _COLUMN_HEADS.search(text)
    if heads is None:
        return text
    between = heads["between"]
    start = heads["before"].count(between)
    colours = {start: heads["first"], start + 1: heads["second"]}

    def labelled(row: str) -> str:
        cells = row.split(between)
        if any(re.search(r"\w", cell) for cell in cells[start + 2 :]):
            return row
        return between.join(
            f"{colours[column]} {cell}" if column in colours and re.search(r"\w", cell) else cell
            for column, cell in enumerate(cells)
        )

    rows = text[heads.end() :].splitlines()
    is_table = any(between in row for row in rows)
    return text[: heads.end()] + "\n".join(map(labelled, rows)) if is_table else text


def _without_headings(text: str, dot_count: int) -> str:
    """Drops rows of words above and below the moves, and a title before a colon."""
    dot = f"[A-{letters([dot_count - 1])}]"
    move = re.compile(rf"\b(?:(?:{dot}{dot})+|{dot}\W+{dot}|\d *- *\d)\b", re.IGNORECASE)
    filler = r"(?:[^\w:]|moves?|lines?)*"

    def is_heading(row: str) -> bool:
        words = [each.group() for each in _TOKEN.finditer(row) if each.lastgroup == "word"]
        # A word with only one letter that is no dot may be mistyped moves, which must not vanish.
        has_prose = any(len(re.sub(dot, "", word.upper())) > 1 for word in words)
        names_columns = bool(re.fullmatch(rf"[^:]*orange{filler}blue{filler}", row.lower()))
        return (has_prose or names_columns) and not move.search(_RESULT.sub("", row))

    rows = [row for row in text.splitlines() if re.search(r"\w", row)]
    while rows and is_heading(rows[0]):
        del rows[0]
    while rows and is_heading(rows[-1]):
        del rows[-1]
    if not rows:
        return text
    title, _, rest = rows[0].partition(":")
    if is_heading(title) and not any(colour in title.lower() for colour in _COLOURS):
        rows[0] = rest
    return "\n".join(rows)


def _typed_lines(text: str, dot_count: int) -> Iterator[_TypedLine]:
    tokens = list(_TOKEN.finditer(text))
    colours = _colours_beside(tokens)
    lines_read, by_number = 0, None
    for token, colour in zip(tokens, colours, strict=True):
        typed, kind = token.group(), token.lastgroup
        if kind in ("label", "colour") or (kind == "count" and _numbers_a_move(token, lines_read)):
            continue
        if kind == "numbers":
            if by_number is False and _RESULT.match(text, token.start()):
                return
            dots = [_small_number(part) for part in typed.rsplit("-", 1)]
        else:
            names = typed[0] + typed[-1] if kind == "pair" else typed
            dots = [ord(name.upper()[0]) - ord("A") for name in names]
        runs_on = len(dots) > 2
        if kind in ("count", "muddle") or len(dots) % 2 or (runs_on and max(dots) >= dot_count):
            raise BadNotation("unreadable", lines_read + 1, typed)
        # Among letters, `2-1` is as likely to be a score as a line.
        if by_number not in (None, kind == "numbers"):
            raise BadNotation("mixed", lines_read + 1, typed)
        by_number = kind == "numbers"
        for start in range(0, len(dots), 2):
            lines_read += 1
            part = typed[start : start + 2] if runs_on else typed
            yield _TypedLine(part, (dots[start], dots[start + 1]), colour)


def _colours_beside(tokens: list[re.Match[str]]) -> list[int | None]:
    """A colour holds for what follows it or, as in `AB orange, CD blue`, for what it follows."""
    kinds = [each.lastgroup for each in tokens if each.lastgroup not in ("label", "count")]
    step = -1 if kinds and kinds[0] != "colour" and kinds[-1] == "colour" else 1
    colour, colours = None, []
    for token in tokens[::step]:
        if token.lastgroup == "colour":
            colour = int(token.group().lower() != _COLOURS[0])
        colours.append(colour)
    return colours[::step]


def _in_playing_order(lines: list[_TypedLine], variant: Variant) -> list[_TypedLine]:
    """Deals one list for each colour out by turns. Lines that are left over come last."""
    lists = [(colour, list(own)) for colour, own in groupby(lines, lambda line: line.colour)]
    if len(lists) != len(_COLOURS) or None in dict(lists):
        return lines
    by_colour = dict(lists)
    dealt: list[_TypedLine] = []
    while own := by_colour.get(variant.seat_at(len(dealt))):
        dealt.append(own.pop(0))
    return dealt + by_colour[0] + by_colour[1]


def _numbers_a_move(token: re.Match[str], lines_read: int) -> bool:
    """Any other number may be a mistyped line, and skipping it would misread the game."""
    rest = token.string[token.end() :]
    leads_a_move = re.match(rf"[.):](?!\d+(?!\d|-))|\W*{_LETTER}", rest)
    return bool(leads_a_move) and _small_number(token.group()) <= lines_read + 1


def _small_number(digits: str) -> int:
    return int(digits.strip().lstrip("0")[:4] or 0)
