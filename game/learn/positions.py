"""Positions outside any game: read from text, and described for a board that knows no rules."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from typing_extensions import TypedDict

from game.common.refusal import Refusal
from game.learn.pasted_words import in_english
from game.sim.lines import Line
from game.sim.notation import (
    BadNotation,
    letters,
    named_variant,
    plain_characters,
    read_game,
    write_game,
)
from game.sim.position import Move, Position
from game.sim.review import safe_counts
from game.sim.variants import Variant

MAX_GAME_TEXT = 1000
_MAX_QUOTED = 20


class Snapshot(TypedDict):
    """A position. `poison` and `safe` have each colour's poison lines and number of safe ones.

    Once the game is over `turn` is null and, unless it is drawn, `loser` is a seat and `closed` and
    `closed_lines` are the shape's dots and sides.
    """

    variant: str
    text: str
    moves: tuple[Move, ...]
    turn: int | None
    poison: list[list[Line]]
    safe: list[int]
    loser: int | None
    closed: tuple[int, ...]
    closed_lines: list[Line]


def snapshot(position: Position) -> Snapshot:
    return {
        "variant": position.variant.id,
        "text": write_game(position),
        "moves": position.moves,
        "turn": None if position.is_over else position.turn,
        "poison": [position.variant.lines_in(lines) for lines in position.poison],
        "safe": safe_counts(position),
        "loser": position.loser,
        "closed": position.closed,
        "closed_lines": position.closed_lines,
    }


def position_from_text(variant: Variant, text: str, *, may_name_variant: bool = False) -> Position:
    """Refuses with a sentence that names the wrong move, and its number as `move`."""
    # One character can stand for eighteen plain ones.
    if len(text) > MAX_GAME_TEXT or len(plain_characters(text)) > 2 * MAX_GAME_TEXT:
        message = ngettext(
            "That is too long for a game: the limit is %(most)d character.",
            "That is too long for a game: the limit is %(most)d characters.",
            MAX_GAME_TEXT,
        )
        raise Refusal("bad_request", message % {"most": MAX_GAME_TEXT})
    text = in_english(text)
    if may_name_variant:
        variant = named_variant(text) or variant
    try:
        return read_game(variant, text)
    except BadNotation as bad:
        sentences = {
            "game_over": _("Move %(number)d, “%(move)s”, comes after the game has ended."),
            "line_taken": _("Move %(number)d, “%(move)s”, is a line that is already drawn."),
            "bad_quotes": _("The table has a stray quotation mark. Take it out and try again."),
            "mixed": _(
                "Move %(number)d, “%(move)s”, mixes numbers with letters. "
                "Write every line the same way, and leave out any score."
            ),
            "out_of_turn": _(
                "Move %(number)d, “%(move)s”, has the wrong colour for its turn. "
                "Here Orange starts, and the colours take turns."
            ),
            "bad_line": _(
                "Move %(number)d, “%(move)s”, must join two different dots "
                "from A to %(letter)s (or 0 to %(last)d)."
            ),
        }
        unreadable = _("Move %(number)d, “%(move)s”, is not a line. Write two dots, like AB.")
        last = variant.dots - 1
        typed = bad.text if len(bad.text) <= _MAX_QUOTED else f"{bad.text[:_MAX_QUOTED]}…"
        values = {"number": bad.number, "move": typed, "letter": letters([last]), "last": last}
        message = sentences.get(bad.fault, unreadable) % values
        raise Refusal("bad_request", message, move=bad.number) from None


def is_won_from(start: Position, seat: int, game: Position) -> bool:
    return game.moves[: start.ply] == start.moves and game.loser == 1 - seat
