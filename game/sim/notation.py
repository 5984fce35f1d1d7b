"""Games as short text, like `AB CD AC`, for variants in which nobody chooses a colour."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from game.sim.lines import Line
from game.sim.pasted_layout import COLOUR, LABEL, LETTER, RESULT, Layout
from game.sim.position import FAULTS, Fault, IllegalMove, Position
from game.sim.shapes import SHAPES
from game.sim.variants import CLASSIC, TWO_LINES, Variant, variant_named

NotationFault = Fault | Literal["unreadable", "mixed", "out_of_turn", "bad_quotes"]

_FAULTS = {
    "unreadable": "Write a line as two letters, like AB.",
    "mixed": "Name the dots by letters or by numbers, not both.",
    "out_of_turn": "It is the other colour's turn.",
    "bad_quotes": "A quotation mark is out of place.",
}
_COLOURS = ("orange", "blue")
_DASHES = re.compile("[‐-―−→ـ]")
_PUNCTUATION = str.maketrans("،、؛。", ",,;.")
_JOIN = r"[ \t]*(?:-+>?|[ \t]to[ \t])[ \t]*"
_BOARD = rf"(?a:[4-8]-(?:avoid|make)-(?:{'|'.join(SHAPES)})(?:-one-pen)?)"
_VARIANT = re.compile(
    rf"\b(?:(?P<two>(?:two|2)[- ]lines)|classic|(?P<board>{_BOARD}))\b", re.IGNORECASE
)
_TOKEN = re.compile(
    rf"""
      (?P<numbers>(?:(?<!\w)-)?\d+[ \t]*-[ \t]*\d+)
    | (?P<count>\d+)
    | (?P<colour>{COLOUR}(?!{LETTER}))
    | (?P<label>{LABEL}(?!{LETTER}))
    | (?P<muddle>{LETTER}+\d+(?![\d.):]))
    | (?P<pair>{LETTER}(?:{_JOIN}|[ \t,;"]+(?!{LETTER}{_JOIN})){LETTER}(?!{LETTER}))
    | (?P<word>{LETTER}+)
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

    def __str__(self) -> str:
        why = FAULTS.get(self.fault) or _FAULTS[self.fault]
        return f"Move {self.number}, {self.text!r}: {why}"


def letters(dots: Iterable[int], between: str = "") -> str:
    return between.join(chr(ord("A") + dot) for dot in dots)


def write_game(position: Position, between: str = " ") -> str:
    return between.join(letters(move[:2]) for move in position.moves)


def named_variant(text: str) -> Variant | None:
    named = _VARIANT.search(plain_characters(text))
    if named and named["board"]:
        return variant_named(named["board"].lower())
    return named and (TWO_LINES if named["two"] else CLASSIC)


def read_game(variant: Variant, text: str) -> Position:
    """Takes a game as people type or paste it. Raises `BadNotation`."""
    position = Position.start(variant)
    layout = Layout(last_dot=letters([variant.dots - 1]))
    try:
        moves_only = layout.moves_only(_VARIANT.sub(" ", plain_characters(text)))
    except csv.Error:
        raise BadNotation("bad_quotes", 1, '"') from None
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


def _typed_lines(text: str, dot_count: int) -> Iterator[_TypedLine]:
    tokens = list(_TOKEN.finditer(text))
    colours = _colours_beside(tokens)
    lines_read, by_number = 0, None
    for token, colour in zip(tokens, colours, strict=True):
        typed, kind = token.group(), token.lastgroup
        if kind in ("label", "colour") or (kind == "count" and _numbers_a_move(token, lines_read)):
            continue
        if kind == "numbers":
            if by_number is False and RESULT.match(text, token.start()):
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
    leads_a_move = re.match(rf"[.):](?!\d+(?!\d|-))|\W*{LETTER}", rest)
    return bool(leads_a_move) and _small_number(token.group()) <= lines_read + 1


def _small_number(digits: str) -> int:
    return int(digits.strip().lstrip("0")[:4] or 0)
