"""What a request does before it asks the solver, whose table for a board may not be there yet."""

from concurrent.futures import Future
from typing import Any, NoReturn

from django.http import HttpRequest

from game.common.answer_later import answer_again_after
from game.common.refusal import Refusal
from game.play.solutions import is_worked_out, work_out
from game.sim.variants import Variant


def is_solved_for(request: HttpRequest, variant: Variant) -> bool:
    """If not, the view is run again once the board is worked out, should that be soon."""
    if is_worked_out(variant):
        return True
    answer_again_after(request, work_out(variant))
    return False


def refuse_until(request: HttpRequest, work: Future[Any]) -> NoReturn:
    answer_again_after(request, work)
    raise Refusal("working_out", retry_after=1)


def require_table(request: HttpRequest, variant: Variant) -> None:
    if not variant.has_exact_analysis:
        raise Refusal("not_solved")
    if not is_worked_out(variant):
        refuse_until(request, work_out(variant))
