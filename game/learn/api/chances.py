"""A game's chances, and the missed ones as puzzles."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel

from game import limits
from game.common.refusal import Refusal
from game.common.slow_queue import slow
from game.learn.guard import AskFirst, Guard, reveal, spend_analysis
from game.learn.positions import Snapshot, snapshot
from game.learn.queries.chances import chances_of, last_missed_draw, review_url
from game.learn.queries.missed_wins import unsolved_missed_wins
from game.learn.queries.progress import trail_of
from game.play.exact import require_table
from game.play.visible import visible_match
from game.players.actor import current_player_id
from game.sim.lines import Line
from game.sim.review import positions_of
from game.sim.variants import CLASSIC

router = Router()


class Miss(BaseModel):
    line: int
    url: str


class GameChances(BaseModel):
    seat: int
    offered: int
    taken: int
    missed: list[Miss]
    missed_draw: Miss | None
    safe_left: int


class MissedPuzzle(Miss):
    key: str
    position: Snapshot
    played: Line | None
    trail: str


class MissedWins(BaseModel):
    waiting: int
    puzzle: MissedPuzzle | None


@router.get("/games/{game_id}/chances", response=GameChances)
def game_chances(
    request: HttpRequest, game_id: str, seat: int | None = None, ask_first: AskFirst = False
) -> dict[str, Any]:
    """The turns on which a seat had a winning line. The seat is the asker's, or else 0.

    Each miss has its `line`, from 1, and the review's `url`. `missed_draw` is the last that turned
    a draw into a loss. `safe_left` counts the safe lines that the seat had when it lost by
    completing the shape. A game that is unfinished or not solved gets `not_allowed`.
    """
    spend_analysis(request)
    match, player = visible_match(request, game_id), current_player_id(request)
    if seat is None:
        seat = next(iter(match.seats_of(player)), 0)
    if seat not in range(match.variant.seats):
        raise Refusal("bad_request", _("This game has no such seat."))
    if match.status != "finished" or not match.variant.has_exact_analysis:
        raise Refusal("not_allowed", _("Chances are counted in finished games on a solved board."))
    require_table(request, match.variant)
    chances = chances_of(match, seat)
    assert chances is not None
    positions = positions_of(match.position)
    reveal(request, *positions, ask_first=ask_first)
    missed = [{"line": line, "url": review_url(match, line)} for line in chances.missed]
    slip = last_missed_draw(match, seat)
    has_closed = match.position.loser == seat and match.variant.goal == "avoid"
    return {
        "seat": seat,
        "offered": chances.offered,
        "taken": chances.taken,
        "missed": missed,
        "missed_draw": slip and {"line": slip, "url": review_url(match, slip)},
        "safe_left": len(positions[-2].safe_moves()) if has_closed else 0,
    }


@router.get("/puzzles/missed", response=MissedWins)
@slow("study")
def missed_win(request: HttpRequest, ask_first: AskFirst = False) -> dict[str, Any]:
    """How many of the asker's missed wins are unsolved, and the next that fair play allows."""
    player = current_player_id(request)
    if player:
        limits.MISSED_WINS_PER_PLAYER.spend(player)
    spend_analysis(request)
    waiting = unsolved_missed_wins(player)
    if not waiting:
        return {"waiting": 0, "puzzle": None}
    guard = Guard(player, CLASSIC, ask_first=ask_first)
    missed = next((each for each in waiting if not guard.refusal(each.position)), waiting[0])
    guard.reveal(missed.position)
    drawn = missed.match.position.moves[missed.line - 1 :]
    puzzle = {
        "key": missed.key,
        "line": missed.line,
        "url": review_url(missed.match, missed.line),
        "position": snapshot(missed.position),
        "played": drawn[0][:2] if drawn else None,
        "trail": trail_of(player, "missed", missed.key),
    }
    return {"waiting": len(waiting), "puzzle": puzzle}
