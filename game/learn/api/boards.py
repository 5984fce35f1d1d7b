"""Who wins each small board."""

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status
from typing_extensions import TypedDict

from game.common.shapes import VariantId
from game.play.exact import is_solved_for
from game.play.solutions import known_solution
from game.sim.solver import Solution
from game.sim.solving.results import Winner
from game.sim.variants import variant_named

router = Router()


class BoardSolution(TypedDict):
    winner: Winner | None
    ends_on: int | None
    positions: int | None


class BoardInProgress(BoardSolution):
    working: bool


@router.get("/boards/{board_id}", response={200: BoardSolution, 202: BoardInProgress})
def read_board(request: HttpRequest, response: HttpResponse, board_id: VariantId) -> object:
    """Who wins with perfect play, the line that it `ends_on`, and the unfinished `positions`.

    Positions are counted up to renaming, and what is not proved is null. In place of `working_out`
    it answers 202.
    """
    variant = variant_named(board_id)
    if variant.is_large:
        return Solution()._asdict()
    if is_solved_for(request, variant) and (solution := known_solution(variant)):
        return solution._asdict()
    response["Retry-After"] = 1
    return Status(202, {**Solution()._asdict(), "working": True})
