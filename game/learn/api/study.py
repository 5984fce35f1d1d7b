"""Analysis, puzzles and colourings. All are reads, and all share one rate limit."""

import re
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel
from typing_extensions import TypedDict

from game.common.refusal import Refusal
from game.common.shapes import VariantId
from game.learn.days import asked_day
from game.learn.guard import AskFirst, reveal, spend_analysis
from game.learn.positions import Snapshot, position_from_text, snapshot
from game.play.exact import require_table
from game.sim import puzzles, theorem
from game.sim.lines import Line
from game.sim.position import Move, Position
from game.sim.review import positions_of, winner
from game.sim.solver import Outcome, solver_for
from game.sim.three_rules import rule_lines
from game.sim.variants import CLASSIC, PLAYABLE

router = Router()

MAX_PUZZLE_NUMBER = 1_000_000


class Row(TypedDict):
    line: Line
    outcome: Outcome
    wins: bool
    ends_in: int
    poison_for: list[int]


class Analysis(Snapshot):
    lines: list[Row]
    rules: list[Line] | None


class PuzzleAnswer(BaseModel):
    grade: puzzles.Grade
    date: date | None
    position: Snapshot


class Reply(BaseModel):
    wins: bool
    positions: list[Snapshot]


class ProofAnswer(BaseModel):
    guest: int
    colour: int
    trio: theorem.Triangle
    link: Line | None
    triangle: theorem.Triangle


class ColouringAnswer(BaseModel):
    triangles: list[theorem.Triangle]
    poison: list[list[Line]]
    completed: list[Move]
    proofs: list[ProofAnswer]


def _position_of(variant: str, moves: str) -> Position:
    if PLAYABLE[variant].is_large:
        raise Refusal("bad_request", _("That game has too many dots to analyse."))
    return position_from_text(PLAYABLE[variant], moves, may_name_variant=True)


@router.get("/position", response=Snapshot)
def read_position(
    request: HttpRequest, variant: VariantId = "classic", moves: str = ""
) -> Snapshot:
    """What the rules say of a position. It asks the solver nothing, so fair play allows it."""
    spend_analysis(request)
    return snapshot(_position_of(variant, moves))


@router.get("/analysis", response=Analysis)
def analysis(
    request: HttpRequest,
    variant: VariantId = "classic",
    moves: str = "",
    ask_first: AskFirst = False,
) -> Analysis:
    """A position, with a row in `lines` for each free line until the game is over.

    `outcome` is for whoever draws the line, with perfect play. `ends_in` counts the lines to the
    end, this one and the last included, when the winner hurries and the loser delays. `poison_for`
    has the colours in which the line would complete the shape.

    `rules` has the lines that the three rules leave on any small board. It is null unless the
    second player is to move in `classic`.
    """
    spend_analysis(request)
    position = _position_of(variant, moves)
    require_table(request, position.variant)
    reveal(request, position, ask_first=ask_first)
    described = snapshot(position)
    rows: list[Row] = [
        {
            "line": line,
            "outcome": verdict.outcome,
            "wins": verdict.wins,
            "ends_in": verdict.ends_in,
            "poison_for": [pen for pen, lines in enumerate(described["poison"]) if line in lines],
        }
        for line, verdict in solver_for(position.variant).analyse(position).items()
    ]
    has_rules = position.variant is CLASSIC and described["turn"] == 1
    return {"lines": rows, "rules": rule_lines(position) if has_rules else None, **described}


def _offer(
    request: HttpRequest, puzzle: puzzles.Puzzle, day: date | None, ask_first: bool
) -> dict[str, Any]:
    # Even the question tells something: that the position is won, and by one line only.
    reveal(request, puzzle.position, ask_first=ask_first)
    return {"grade": puzzle.grade, "date": day, "position": snapshot(puzzle.position)}


@router.get("/puzzles/daily", response=PuzzleAnswer)
def daily_puzzle(
    request: HttpRequest, date: date | None = None, ask_first: AskFirst = False
) -> dict[str, Any]:
    """The puzzle of any day that has begun somewhere on Earth, or else of today in UTC."""
    spend_analysis(request)
    day = asked_day(date)
    return _offer(request, puzzles.daily_puzzle(day), day, ask_first)


@router.get("/puzzles/run", response=PuzzleAnswer)
def run_puzzle(
    request: HttpRequest,
    grade: puzzles.Grade = "easy",
    number: int = 1,
    ask_first: AskFirst = False,
) -> dict[str, Any]:
    """One puzzle of a grade's endless run, by its `number` from 1 to 1,000,000."""
    spend_analysis(request)
    if not 1 <= number <= MAX_PUZZLE_NUMBER:
        message = _("Puzzles are numbered from 1 to %(most)d.")
        raise Refusal("bad_request", message % {"most": MAX_PUZZLE_NUMBER})
    return _offer(request, puzzles.run_puzzle(grade, number), None, ask_first)


@router.get("/puzzles/reply", response=Reply)
def reply(request: HttpRequest, moves: str, ask_first: AskFirst = False) -> dict[str, Any]:
    """Whether the last line of a `classic` game wins, and the position after it.

    Then comes the position after the best defence if it wins, or each one to the end if it loses.
    """
    spend_analysis(request)
    tried = position_from_text(CLASSIC, moves)
    if not tried.moves:
        raise Refusal("bad_request", _("Give at least one move, like AB."))
    before = positions_of(tried)[-2]
    wins = winner(tried) == before.turn
    following = [tried.play(*puzzles.best_reply(tried))] if wins else puzzles.played_out(tried)
    reveal(request, before, tried, *following, ask_first=ask_first)
    return {"wins": wins, "positions": [snapshot(each) for each in (tried, *following)]}


@router.get("/colouring", response=ColouringAnswer)
def read_colouring(request: HttpRequest, colours: str) -> dict[str, Any]:
    """The one-colour triangles of a free colouring and, on six dots, the proof from each dot.

    `colours` has a `0`, a `1` or a `-` (free) for each line in the order AB, AC, AD and so on: 10
    for five dots, or 15 for six. `completed` fills in the free lines. Each proof argues on that
    from one `guest`: the `colour` of three of its lines, their far ends (`trio`), any `link` of
    that colour between two of those, and the resulting `triangle`.
    """
    spend_analysis(request)
    if not re.fullmatch(r"[01-]{10}|[01-]{15}", colours):
        message = _("Give 0, 1 or - for each line: 10 of them for five dots, or 15 for six.")
        raise Refusal("bad_request", message)
    dots = theorem.PARTY if len(colours) == len(CLASSIC.lines) else theorem.PARTY - 1
    lines = [line for line in CLASSIC.lines if line[1] < dots]
    colouring = {line: int(mark) for line, mark in zip(lines, colours, strict=True) if mark != "-"}
    full = theorem.completed(colouring, dots)
    guests = range(dots) if dots == theorem.PARTY else ()
    return {
        "triangles": theorem.triangles(colouring, dots),
        "poison": [theorem.poison(colouring, dots, colour) for colour in (0, 1)],
        "completed": [(*line, full[line]) for line in lines],
        "proofs": [theorem.prove(full, guest)._asdict() for guest in guests],
    }
