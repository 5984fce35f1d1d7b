"""Games as short text, like `AB CD AC`, for variants in which each seat owns a colour."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal

from game.sim.position import Fault, IllegalMove, Position
from game.sim.variants import Variant

NotationFault = Fault | Literal["unreadable"]

_DASHES = re.compile("[‐-―−→]")
_LETTER = r"[^\W\d_]"
_JOIN = r"[ \t]*(?:-+>?|[ \t]to[ \t])[ \t]*"
_TOKEN = re.compile(
    rf"""
      (?P<numbers>(?:(?<!\w)-)?\d+[ \t]*-[ \t]*\d+)
    | (?P<count>\d+)
    | (?P<label>(?:moves?|lines?|turn|orange|blue)(?!{_LETTER}))
    | (?P<muddle>{_LETTER}+\d+(?![\d.):]))
    | (?P<pair>{_LETTER}(?:{_JOIN}|[ \t,;"]+(?!{_LETTER}{_JOIN})){_LETTER}(?!{_LETTER}))
    | (?P<word>{_LETTER}+)
    """,
    re.VERBOSE | re.IGNORECASE,
)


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


def read_game(variant: Variant, text: str) -> Position:
    """Takes any case, any punctuation, move numbers, and lines as `0-1`. Raises `BadNotation`."""
    position = Position.start(variant)
    for typed, dots in _typed_lines(text, variant.dots):
        if dots is None:
            raise BadNotation("unreadable", position.ply + 1, typed)
        try:
            position = position.play(*dots)
        except IllegalMove as illegal:
            raise BadNotation(illegal.fault, position.ply + 1, typed) from None
    return position


def _typed_lines(text: str, dot_count: int) -> Iterator[tuple[str, tuple[int, int] | None]]:
    """Each move as it was typed, with its dots if it has any."""
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    text = _DASHES.sub("-", unicodedata.normalize("NFKC", visible))
    lines_read = 0
    for token in _TOKEN.finditer(text):
        typed, kind = token.group(), token.lastgroup
        if kind == "label" or (kind == "count" and _numbers_a_move(token, lines_read)):
            continue
        if kind == "numbers":
            dots = [_small_number(part) for part in typed.rsplit("-", 1)]
        else:
            names = typed[0] + typed[-1] if kind == "pair" else typed
            dots = [ord(name.upper()[0]) - ord("A") for name in names]
        runs_on = len(dots) > 2
        if kind in ("count", "muddle") or len(dots) % 2 or (runs_on and max(dots) >= dot_count):
            yield typed, None
            return
        for start in range(0, len(dots), 2):
            lines_read += 1
            yield typed[start : start + 2] if runs_on else typed, (dots[start], dots[start + 1])


def _numbers_a_move(token: re.Match[str], lines_read: int) -> bool:
    """Any other number may be a mistyped line, and skipping it would misread the game."""
    rest = token.string[token.end() :]
    leads_a_move = re.match(rf"[.):](?!\d+(?!\d|-))|\W*{_LETTER}", rest)
    return bool(leads_a_move) and _small_number(token.group()) <= lines_read + 1


def _small_number(digits: str) -> int:
    return int(digits.strip().lstrip("0")[:4] or 0)
